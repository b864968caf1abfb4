package dev.deliverysdk.spring;

import static dev.deliverysdk.spring.Apps.KEY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.redis.RedisStore;
import dev.deliverysdk.retry.DeliveryRetryPolicy;
import dev.deliverysdk.support.Server;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.NestedExceptionUtils;

/** Settings as people give them. */
@ExtendWith(OutputCaptureExtension.class)
class SettingsTest {
  @AutoClose private final Server api = new Server();

  @Configuration(proxyBeanMethods = false)
  @ImportAutoConfiguration(DeliveryAutoConfiguration.class)
  static class App {}

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      environment-id=KEY | delivery.environment-id. The environment ID must be a GUID
      environment-id= | Set it, or the variable DELIVERY_ENVIRONMENT_ID
      secure-api-key=Bearer KEY | delivery.secure-api-key. The API key is blank, or has a space
      preview-api-key=KEY KEY | delivery.preview-api-key. The API key
      base-url=KEY | delivery.base-url. The base URL needs http or https
      base-url=KEY^ | delivery.base-url. Write a URL
      timeout=KEY | delivery.timeout. Write a whole number with its unit
      timeout=30 | delivery.timeout. Write a whole number with its unit
      attempt-timeout=0s | delivery.attempt-timeout. attemptTimeout must be positive
      max-connections=KEY | delivery.max-connections. Write a whole number
      max-response-size=KEY | delivery.max-response-size. Write a size
      max-response-size=64 | delivery.max-response-size. Write a size with its unit
      cache.max-size=128 | delivery.cache.max-size. Write a size with its unit
      webhook.max-body-size=4096 | delivery.webhook.max-body-size. Write a size with its unit
      headers.Authorization=KEY | delivery.headers. The client manages
      proxy=http://me:KEY@127.0.0.1:1 | delivery.proxy. Write it as http://
      ssl-bundle=KEY | delivery.ssl-bundle. Write the name of a bundle
      model-packages=KEY | delivery.model-packages. Entry 1 has no model
      retry.max-retries=-1 | delivery.retry.max-retries. Write a whole number from 0 up, or unlimited
      json.rich-text=KEY | delivery.json.rich-text. Write portable-text or html
      retry.jitter=50 | delivery.retry.jitter. jitter must be from 0 to 1
      retry.statuses=200 | delivery.retry.statuses. A retried status must be from 400
      retry.statuses=500,KEY | delivery.retry.statuses. Write a list
      rate-limit.per-second=5 | Set both per-second and per-minute
      circuit-breaker.delay=5s | Set delivery.circuit-breaker.failure-threshold too
      circuit-breaker.failure-threshold=0 | delivery.circuit-breaker.failure-threshold.
      cache.enabled=KEY | delivery.cache.enabled. Write true or false
      cache.redis.url=http://:KEY@127.0.0.1 | delivery.cache.redis.url. The Redis URI must look like
      webhook.secret=${HOOK_SECRET} | delivery.webhook.secret. It refers to ${HOOK_SECRET}, which is not set
      secure-api-kye=KEY | no setting delivery.secure-api-kye. Did you mean delivery.secure-api-key?
      secure.api.key=KEY | Did you mean delivery.secure-api-key?
      webhooks.secret=KEY | Did you mean delivery.webhook.secret?
      api-key=KEY | Under delivery, write one of: environment-id, secure-api-key, preview-api-key
      cache.ttl=5m | Under delivery.cache, write one of: enabled, expire-after
      retry=3 | Under delivery.retry, write one of: max-retries
      webhook=KEY | delivery.webhook. Write the settings below it
      secure-api-keyKEY | no setting delivery.secure-api-key[...]
      """)
  void aWrongSettingSaysWhatToWriteAndQuotesNoKey(String setting, String message) {
    assertRefused(Apps.on(api, "delivery." + setting.replace("KEY", KEY)), message);
  }

  @ParameterizedTest
  @CsvSource({
    "path=/hooks/**, Write a plain path",
    "path=https://example.com/hook, Write a plain path",
    "max-body-size=4B, Write a size from 1KB"
  })
  void aWrongWebhookSettingIsRefused(String setting, String message) {
    assertRefused(
        Apps.on(api, "delivery.webhook.secret=" + KEY, "delivery.webhook." + setting), message);
  }

  @Test
  void redisWithoutItsModuleNamesTheDependency() {
    assertRefused(
        Apps.on(api, "delivery.cache.redis.url=redis://127.0.0.1:" + api.url().getPort())
            .withClassLoader(new FilteredClassLoader(RedisStore.class)),
        "Add the dependency dev.deliverysdk:delivery-sdk-redis");
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s\n", "%s\r\n", " %s ", "\uFEFF%s", "\"%s\"", "'%s'\n"})
  void whatSurroundsAValueIsDropped(String form) {
    Map<String, Object> variables =
        Map.of(
            "DELIVERY_ENVIRONMENT_ID",
            form.formatted(Server.ENVIRONMENT),
            "DELIVERY_BASEURL",
            form.formatted(api.url()),
            "DELIVERY_SECURE_API_KEY",
            form.formatted(KEY),
            "DELIVERY_RETRY_MAX_RETRY_AFTER",
            form.formatted("7s"),
            "DELIVERY_RETRY_STATUSES",
            form.formatted("500, 503"),
            "DELIVERY_CACHE_ENABLED",
            form.formatted("true"));
    Apps.withVariables(Apps.bare(), variables)
        .run(
            app -> {
              Apps.fetch(app);
              assertThat(api.lastRequest().headers())
                  .containsEntry("authorization", "Bearer " + KEY);
              assertThat(app.getBean(DeliveryRetryPolicy.class).maxRetryAfter()).hasSeconds(7);
              assertThat(app.getBean(DeliveryRetryPolicy.class).statuses()).containsOnly(500, 503);
              assertThat(app).hasSingleBean(DeliveryCache.class);
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " \n", "\"\"", "${UNSET:}"})
  void aBlankVariableIsNotSet(String blank) throws IOException {
    Map<String, Object> variables = new TreeMap<>();
    Metadata.settings().stream()
        .filter(name -> !name.matches("delivery.(environment-id|base-url)"))
        .forEach(
            name -> variables.put(name.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_"), blank));
    Apps.withVariables(Apps.on(api), variables)
        .run(
            app -> {
              assertThat(app)
                  .hasNotFailed()
                  .hasSingleBean(DeliveryClient.class)
                  .doesNotHaveBean(DeliveryCache.class)
                  .doesNotHaveBean(WebhookReceiver.class);
              assertThat(app.getBean(DeliveryRetryPolicy.class))
                  .usingRecursiveComparison()
                  .isEqualTo(DeliveryRetryPolicy.defaults());
              Apps.fetch(app);
              assertThat(api.lastRequest().headers()).doesNotContainKey("authorization");
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "secret=one;secrets=two",
        "secrets=one, two",
        "secrets=\"one\",${UNSET:},'two'",
        "secrets[0]=${UNSET:};secrets[1]=one;secrets[2]=\"two\""
      })
  void theEndpointTakesEachSecret(String settings) {
    Apps.on(api, ("delivery.webhook." + settings.replace(";", ";delivery.webhook.")).split(";"))
        .run(
            app -> {
              WebhookReceiver endpoint = app.getBean(WebhookReceiver.class);
              String body = "{\"notifications\":[]}";
              for (String secret : List.of("one", "two", "three")) {
                assertThat(endpoint.receive(body.getBytes(UTF_8), WebhookTest.sign(body, secret)))
                    .isEqualTo(secret.equals("three") ? 401 : 200);
              }
            });
  }

  @Test
  void aMisspeltVariableIsRefusedButAForeignOneIsNot() {
    assertRefused(
        Apps.withVariables(Apps.on(api), Map.of("DELIVERY_WEBHOOK_SECERT", KEY)),
        "Did you mean DELIVERY_WEBHOOK_SECRET?");
    Apps.withVariables(
            Apps.on(api, "delivery.secure-api-key=${DELIVERY_API_KEY}"),
            Map.of(
                "DELIVERY_PORT",
                "tcp://127.0.0.1:80",
                "DELIVERY_API_KEY",
                KEY,
                "DELIVERY_HEADERS_TENANT",
                "north"))
        .run(
            app -> {
              Apps.fetch(app);
              assertThat(api.lastRequest().headers())
                  .containsEntry("authorization", "Bearer " + KEY)
                  .containsEntry("tenant", "north");
            });
  }

  @Test
  void readsYamlAndAFolderOfSecrets(@TempDir Path folder) throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve("secrets")).resolve("delivery.secure-api-key"),
        KEY + "\r\n\r\n");
    Path yaml =
        Files.writeString(
            folder.resolve("app.yaml"),
            """
        delivery:
          environmentId: %s
          base_url: %s
          headers:
            X-Tenant: north
          cache:
          retry:
            max-retries: 2
            statuses: [500, 503]
        """
                .formatted(Server.ENVIRONMENT, api.url()));
    try (ConfigurableApplicationContext app =
        start(
            "--spring.config.import="
                + yaml.toUri()
                + ",configtree:"
                + folder.resolve("secrets")
                + "/")) {
      Apps.fetch(app);
      assertThat(api.lastRequest().headers())
          .containsEntry("authorization", "Bearer " + KEY)
          .containsEntry("x-tenant", "north");
      assertThat(app.getBean(DeliveryRetryPolicy.class).maxRetries()).isEqualTo(2);
      assertThat(app.getBean(DeliveryRetryPolicy.class).statuses()).containsOnly(500, 503);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "timeout, Write a whole number with its unit",
    "secure-apikye, Did you mean",
    "environment-id, must be a GUID"
  })
  void aFailedStartReportsTheRemedyAloneEvenIfLazy(String name, String remedy, CapturedOutput log) {
    assertThatThrownBy(
            () ->
                start("--spring.main.lazy-initialization=true", "--delivery." + name + "=" + KEY)
                    .close())
        .hasStackTraceContaining(remedy);
    assertThat(log.getAll())
        .contains("APPLICATION FAILED TO START", remedy)
        .doesNotContain(KEY, "\tat ");
  }

  private static ConfigurableApplicationContext start(String... arguments) {
    return new SpringApplicationBuilder(App.class).web(WebApplicationType.NONE).run(arguments);
  }

  private static void assertRefused(ApplicationContextRunner runner, String message) {
    runner.run(
        app -> {
          assertThat(app).hasFailed();
          assertThat(NestedExceptionUtils.getMostSpecificCause(app.getStartupFailure()))
              .isInstanceOf(SettingException.class)
              .hasMessageContaining(message);
          StringWriter trace = new StringWriter();
          app.getStartupFailure().printStackTrace(new PrintWriter(trace));
          assertThat(trace.toString()).doesNotContain("0123456789");
        });
  }
}
