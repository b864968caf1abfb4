package dev.deliverysdk.spring;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.PlaceholdersResolver;
import org.springframework.boot.context.properties.bind.PropertySourcesPlaceholdersResolver;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.core.env.Environment;
import org.springframework.util.unit.DataSize;

/**
 * Binds {@link DeliveryProperties}. Spring's usual binding won't do: it prints the values that it
 * refuses, keeps the white space around them, and would take the text of an unresolved placeholder
 * for the webhook's secret.
 */
final class SettingsReader implements BindHandler {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{[\\w.-]+}");
  private static final Pattern QUOTED = Pattern.compile("([\"'])([^\"']*)\\1");
  private static final Pattern BARE_NUMBER = Pattern.compile("\\+?0*[1-9]\\d*");
  private static final Map<Class<?>, String> FORMS =
      Map.of(
          Duration.class, "a whole number with its unit, such as 500ms, 30s, 10m or 1d",
          DataSize.class, "a size with its unit in capitals, such as 512KB or 64MB",
          URI.class, "a URL such as https://example.com",
          Boolean.class, "true or false",
          Integer.class, "a whole number",
          Double.class, "a number such as 0.5",
          String.class, "one value",
          DeliveryProperties.RichTextFormat.class, "portable-text or html",
          List.class, "a list, with commas between its values");

  private final PlaceholdersResolver placeholders;
  private boolean inList;

  private SettingsReader(Environment environment) {
    this.placeholders = new PropertySourcesPlaceholdersResolver(environment);
  }

  static DeliveryProperties read(Environment environment) {
    SettingsReader reader = new SettingsReader(environment);
    try {
      return new Binder(ConfigurationPropertySources.get(environment), reader::clean)
          .bindOrCreate(DeliveryProperties.PREFIX, Bindable.of(DeliveryProperties.class), reader);
    } catch (BindException failure) {
      throw new SettingException("Cannot use " + failure.getName() + ". " + remedy(failure));
    }
  }

  private static String remedy(BindException failure) {
    return failure.getCause() instanceof SettingException known
        ? String.valueOf(known.getMessage())
        : "Write "
            + FORMS.getOrDefault(
                failure.getTarget().getType().toClass(),
                "the settings below it, each with its own value")
            + ".";
  }

  /** Drops what files of secrets and of variables put around a value. */
  private @Nullable Object clean(@Nullable Object value) {
    // Spring passes a list through here twice: as its text, and once it is split.
    if (value == null || value instanceof List) {
      return value;
    }
    String text =
        String.valueOf(placeholders.resolvePlaceholders(value.toString()))
            .replace("\uFEFF", "")
            .strip();
    Matcher placeholder = PLACEHOLDER.matcher(text);
    if (placeholder.find()) {
      throw new SettingException(
          "It refers to "
              + placeholder.group()
              + ", which is not set. Set that, or end its name with a colon to make it optional.");
    }
    Matcher quoted = QUOTED.matcher(text);
    String bare = quoted.matches() ? quoted.group(2).strip() : text;
    // Spring would take a null for the end of a list.
    return bare.isEmpty() && !inList ? null : bare;
  }

  @Override
  public <T> Bindable<T> onStart(
      ConfigurationPropertyName name, Bindable<T> target, BindContext context) {
    inList = name.isLastElementIndexed();
    return target;
  }

  @Override
  public Object onSuccess(
      ConfigurationPropertyName name, Bindable<?> target, BindContext context, Object result) {
    // Spring reads a bare number as milliseconds or bytes, where people mean larger units.
    ConfigurationProperty property = context.getConfigurationProperty();
    if ((result instanceof Duration || result instanceof DataSize)
        && property != null
        && BARE_NUMBER.matcher(String.valueOf(clean(property.getValue()))).matches()) {
      throw new IllegalArgumentException("The number has no unit");
    }
    return result instanceof List<?> list
        ? list.stream()
            .map(entry -> entry instanceof String ? clean(entry) : entry)
            .filter(entry -> entry != null && !entry.equals(""))
            .toList()
        : result;
  }
}
