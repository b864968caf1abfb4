package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.Asset;
import dev.deliverysdk.content.Element;
import dev.deliverysdk.content.Element.AssetElement;
import dev.deliverysdk.content.Element.CustomElement;
import dev.deliverysdk.content.Element.DateTimeElement;
import dev.deliverysdk.content.Element.LinkedItemsElement;
import dev.deliverysdk.content.Element.MultipleChoiceElement;
import dev.deliverysdk.content.Element.NumberElement;
import dev.deliverysdk.content.Element.RichTextElement;
import dev.deliverysdk.content.Element.TaxonomyElement;
import dev.deliverysdk.content.Element.TextElement;
import dev.deliverysdk.content.Element.UrlSlugElement;
import dev.deliverysdk.content.Option;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.content.Term;
import dev.deliverysdk.internal.mapping.Conversion.Site;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The conversions for every declaration but links. */
final class Conversions {
  private static final String UNKNOWN_ZONE =
      "has a time zone that this JVM does not know. Update the JVM, or declare it as Instant.";

  private static final Map<Class<?>, Conversion> SCALARS =
      Map.ofEntries(
          Map.entry(String.class, Conversions::text),
          Map.entry(
              RichText.class,
              (element, site) ->
                  LinkConversion.withFittingItems(
                      site.require(RichTextElement.class, element).value(), site.binder())),
          Map.entry(BigDecimal.class, number(value -> value)),
          Map.entry(Double.class, number(value -> finite(value.doubleValue()))),
          Map.entry(double.class, number(value -> finite(value.doubleValue()))),
          Map.entry(Float.class, number(value -> finite(value.floatValue()))),
          Map.entry(float.class, number(value -> finite(value.floatValue()))),
          Map.entry(Long.class, number(BigDecimal::longValueExact)),
          Map.entry(long.class, number(BigDecimal::longValueExact)),
          Map.entry(Integer.class, number(BigDecimal::intValueExact)),
          Map.entry(int.class, number(BigDecimal::intValueExact)),
          Map.entry(
              Instant.class,
              (element, site) -> site.require(DateTimeElement.class, element).value().orElse(null)),
          Map.entry(ZonedDateTime.class, moment(time -> time)),
          Map.entry(OffsetDateTime.class, moment(ZonedDateTime::toOffsetDateTime)),
          Map.entry(LocalDateTime.class, local(ZonedDateTime::toLocalDateTime)),
          Map.entry(LocalDate.class, local(ZonedDateTime::toLocalDate)));

  private static final Map<Class<?>, ListConversion> LISTS =
      Map.of(
          Asset.class, (element, site) -> site.require(AssetElement.class, element).value(),
          Term.class, (element, site) -> site.require(TaxonomyElement.class, element).value(),
          Option.class,
              (element, site) -> site.require(MultipleChoiceElement.class, element).value(),
          String.class, Conversions::codenames);

  private Conversions() {}

  private interface ListConversion {
    List<?> convert(Element element, Site site);
  }

  /** Returns null if no element can fill the declaration. */
  static @Nullable Conversion to(Declaration declaration) {
    Class<?> type = declaration.valueType();
    if (declaration.isElement()) {
      return (element, site) -> site.require(type.asSubclass(Element.class), element);
    }
    if (declaration.isSingular() && SCALARS.containsKey(type)) {
      return SCALARS.get(type);
    }
    ListConversion list = type.isEnum() ? constants(type) : LISTS.get(type);
    if (list == null) {
      return null;
    }
    return (element, site) -> {
      List<?> values = list.convert(element, site);
      if (values.isEmpty()) {
        return null;
      }
      return switch (declaration.shape()) {
        case LIST -> values;
        case SET -> Collections.unmodifiableSet(new LinkedHashSet<>(values));
        case SINGLE, OPTIONAL -> {
          site.expectOne(values);
          yield values.get(0);
        }
      };
    };
  }

  private static @Nullable String text(Element element, Site site) {
    String text;
    if (element instanceof UrlSlugElement slug) {
      text = slug.value();
    } else if (element instanceof CustomElement custom) {
      text = custom.value();
    } else {
      text = site.require(TextElement.class, element).value();
    }
    return text.isEmpty() ? null : text;
  }

  private static Conversion number(Function<BigDecimal, Object> narrow) {
    return (element, site) -> {
      Optional<BigDecimal> value = site.require(NumberElement.class, element).value();
      try {
        return value.map(narrow).orElse(null);
      } catch (ArithmeticException e) {
        throw site.misfit(
            "is " + value.orElseThrow() + ", which does not fit. Declare it as BigDecimal.");
      }
    };
  }

  private static Number finite(Number value) {
    if (Double.isInfinite(value.doubleValue())) {
      throw new ArithmeticException();
    }
    return value;
  }

  /** A type that names its zone, and so is still the right moment if that has to be UTC. */
  private static Conversion moment(Function<ZonedDateTime, Object> narrow) {
    return inEditorsZone(narrow, site -> site.reportDrift("unknown zone", UNKNOWN_ZONE));
  }

  /** A type that has no zone, and so would be wrong in any but the editor's. */
  private static Conversion local(Function<ZonedDateTime, Object> narrow) {
    return inEditorsZone(
        narrow,
        site -> {
          throw site.misfit(UNKNOWN_ZONE);
        });
  }

  private static Conversion inEditorsZone(
      Function<ZonedDateTime, Object> narrow, Consumer<Site> onUnknownZone) {
    return (element, site) -> {
      DateTimeElement dateTime = site.require(DateTimeElement.class, element);
      if (dateTime.value().isEmpty()) {
        return null;
      }
      ZoneId zone = ZoneOffset.UTC;
      try {
        zone = dateTime.displayTimezone().map(ZoneId::of).orElse(zone);
      } catch (DateTimeException e) {
        onUnknownZone.accept(site);
      }
      try {
        return narrow.apply(dateTime.value().get().atZone(zone));
      } catch (DateTimeException e) {
        throw site.misfit("is out of the range of its type. Declare it as Instant.");
      }
    };
  }

  private static List<String> codenames(Element element, Site site) {
    if (element instanceof MultipleChoiceElement choice) {
      return choice.value().stream().map(Option::codename).toList();
    }
    if (element instanceof TaxonomyElement taxonomy) {
      return taxonomy.value().stream().map(Term::codename).toList();
    }
    return site.require(LinkedItemsElement.class, element).value().codenames();
  }

  private static ListConversion constants(Class<?> enumType) {
    Map<String, Object> constants = Codenames.ofConstants(enumType);
    return (element, site) -> {
      List<Object> chosen = new ArrayList<>();
      for (String codename : codenames(element, site)) {
        Object constant = constants.get(codename);
        if (constant != null) {
          chosen.add(constant);
        } else {
          site.reportDrift(
              codename,
              "has \""
                  + codename
                  + "\", which "
                  + enumType.getSimpleName()
                  + " lacks. Add a constant for it.");
        }
      }
      return List.copyOf(chosen);
    };
  }
}
