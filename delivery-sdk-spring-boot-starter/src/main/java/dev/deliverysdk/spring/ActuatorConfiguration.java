package dev.deliverysdk.spring;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.boot.actuate.endpoint.SanitizingFunction;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Hides keys in Actuator, even where it is told to show values. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(SanitizingFunction.class)
final class ActuatorConfiguration {
  /** By name, for a key that another source overrides or that is in a variable of its own. */
  private static final Pattern SECRET_NAME =
      Pattern.compile("delivery(headers.*|cacheredisurl|.*key|.*secret)");

  /** A shorter header value is no token, and would hide every setting that happens to hold it. */
  private static final int SHORTEST_TOKEN = 12;

  @Bean
  SanitizingFunction deliveryKeySanitizer(DeliveryProperties settings) {
    // By value, for a key that comes through a placeholder or within a command line.
    List<String> secrets =
        Stream.concat(
                Stream.of(
                    settings.secureApiKey(),
                    settings.previewApiKey(),
                    settings.webhook().secret(),
                    settings.cache().redis().url()),
                settings.headers().values().stream()
                    .filter(value -> value.length() >= SHORTEST_TOKEN))
            .filter(Objects::nonNull)
            .toList();
    return data ->
        SECRET_NAME.matcher(SettingNames.letters(data.getKey())).matches()
                || secrets.stream().anyMatch(String.valueOf(data.getValue())::contains)
            ? data.withSanitizedValue()
            : data;
  }
}
