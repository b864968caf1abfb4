package dev.deliverysdk.spring;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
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
      Pattern.compile("delivery(headers.*|cacheredisurl|.*key|.*secret|webhooksecrets.*)");

  /** A shorter header value is no token, and would hide every setting that happens to hold it. */
  private static final int SHORTEST_TOKEN = 12;

  @Bean
  SanitizingFunction deliveryKeySanitizer(
      DeliveryProperties settings,
      ObjectProvider<SecureApiKey> secureKeys,
      ObjectProvider<PreviewApiKey> previewKeys) {
    // By value, for a key that comes through a placeholder or within a command line.
    List<Supplier<@Nullable String>> secrets = new ArrayList<>();
    secrets.add(settings::secureApiKey);
    secrets.add(settings::previewApiKey);
    secrets.add(settings.cache().redis()::url);
    secureKeys.forEach(key -> secrets.add(key::current));
    previewKeys.forEach(key -> secrets.add(key::current));
    settings.webhook().allSecrets().forEach(secret -> secrets.add(() -> secret));
    settings.headers().values().stream()
        .filter(value -> value.length() >= SHORTEST_TOKEN)
        .forEach(token -> secrets.add(() -> token));
    return data ->
        SECRET_NAME.matcher(SettingNames.letters(data.getKey())).matches()
                || secrets.stream().anyMatch(secret -> holds(data.getValue(), secret.get()))
            ? data.withSanitizedValue()
            : data;
  }

  private static boolean holds(@Nullable Object value, @Nullable String secret) {
    return secret != null && !secret.isBlank() && String.valueOf(value).contains(secret.strip());
  }
}
