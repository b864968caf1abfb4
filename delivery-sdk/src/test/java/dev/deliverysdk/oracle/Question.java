package dev.deliverysdk.oracle;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsFirst;

import dev.deliverysdk.query.Field;
import dev.deliverysdk.query.ListingOptions;
import dev.deliverysdk.query.Order;
import dev.deliverysdk.query.ScalarField;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** The settings of a query, with its answer worked out in memory. */
record Question(
    List<Condition> conditions,
    Sorting sorting,
    String language,
    boolean fallsBack,
    int skip,
    int limit,
    int depth,
    List<String> codenames) {

  record Sorting(Order order, Comparator<Variant> meaning) {}

  static Arbitrary<Question> any() {
    return Combinators.combine(
            Condition.any().list().ofMaxSize(2),
            Arbitraries.oneOf(
                sortings(Field.CODENAME, Variant::codename),
                sortings(Field.text("title"), Variant::title),
                sortings(Field.number("price"), variant -> variant.price().orElse(null)),
                sortings(Field.dateTime("date"), variant -> variant.date().orElse(null))),
            Arbitraries.of(Variant.LANGUAGES),
            Arbitraries.of(List.of(true, true, false)),
            Arbitraries.integers().between(0, 3),
            Arbitraries.integers().between(1, 12),
            Arbitraries.integers().between(0, 2),
            Arbitraries.of(Variant.CODENAMES).list().uniqueElements().ofMinSize(1).ofMaxSize(6))
        .as(Question::new);
  }

  <Q extends ListingOptions<Q>> Q narrow(Q query) {
    Q filtered = query.where(conditions.stream().map(Condition::filter).toList());
    return fallsBack ? filtered.language(language) : filtered.languageWithoutFallbacks(language);
  }

  /** The variant that stands for an item in the language asked for. */
  Optional<Variant> find(List<Variant> site, String codename) {
    List<String> chain = Variant.LANGUAGES.subList(0, Variant.LANGUAGES.indexOf(language) + 1);
    return site.stream()
        .filter(
            variant -> variant.codename().equals(codename) && chain.contains(variant.language()))
        .max(comparing(variant -> chain.indexOf(variant.language())));
  }

  List<Variant> matches(List<Variant> site) {
    return Variant.CODENAMES.stream()
        .flatMap(codename -> find(site, codename).stream())
        .filter(variant -> fallsBack || variant.language().equals(language))
        .filter(variant -> conditions.stream().allMatch(each -> each.meaning().test(variant)))
        .sorted(sorting.meaning().thenComparing(Variant::codename))
        .toList();
  }

  private static <V extends Comparable<V>> Arbitrary<Sorting> sortings(
      ScalarField<? super V> field, Function<Variant, V> property) {
    Comparator<Variant> ascending = comparing(property, nullsFirst(naturalOrder()));
    return Arbitraries.of(
        new Sorting(field.asc(), ascending), new Sorting(field.desc(), ascending.reversed()));
  }
}
