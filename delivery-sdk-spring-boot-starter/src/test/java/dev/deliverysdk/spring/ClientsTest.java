package dev.deliverysdk.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryClientBuilder;
import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.retry.DeliveryRetryPolicy;
import dev.deliverysdk.rx.RxDeliveryClient;
import dev.deliverysdk.spring.models.Models;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Server;
import dev.deliverysdk.webhook.WebhookVerifier;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The beans that the settings make, and how an application changes them. */
class ClientsTest {
  @AutoClose private final Server api = new Server();

  @Test
  void onePropertyMakesAClientThatClosesWithTheApplication() {
    List<DeliveryClient> clients = new ArrayList<>();
    Apps.bare()
        .withPropertyValues("delivery.environment-id=" + Server.ENVIRONMENT)
        .run(
            app ->
                assertThat(app)
                    .hasSingleBean(DeliveryClient.class)
                    .hasSingleBean(RxDeliveryClient.class)
                    .doesNotHaveBean(DeliveryCache.class)
                    .doesNotHaveBean(WebhookReceiver.class));
    Apps.on(api).run(app -> clients.add(app.getBean(DeliveryClient.class)));
    assertThatThrownBy(() -> clients.get(0).fetch(Query.item("hello")))
        .hasMessageContaining("closed");
  }

  @Test
  void previewHasItsOwnKeyAndNoCache() {
    Apps.on(
            api,
            "delivery.secure-api-key=secure",
            "delivery.preview-api-key=preview",
            "delivery.cache.enabled=true")
        .run(
            app -> {
              for (int i = 0; i < 2; i++) {
                Apps.fetch(app);
                app.getBean(RxDeliveryClient.class)
                    .single(Query.item("hello"))
                    .ignoreElement()
                    .blockingAwait();
                app.getBean("previewDeliveryClient", DeliveryClient.class)
                    .fetch(Query.item("hello"));
              }
              assertThat(api.requests())
                  .extracting(request -> request.headers().get("authorization"))
                  .containsExactly("Bearer secure", "Bearer preview", "Bearer preview");
            });
  }

  @Test
  void suppliedKeysRotateAndTheCacheStaysWarm() {
    AtomicReference<String> year = new AtomicReference<>("1");
    Apps.on(api, "delivery.secure-api-key=overridden", "delivery.cache.expire-after=1h")
        .withBean(SecureApiKey.class, () -> () -> "secure" + year.get())
        .withBean(PreviewApiKey.class, () -> () -> "preview" + year.get())
        .run(
            app -> {
              for (String now : List.of("1", "2")) {
                year.set(now);
                Apps.fetch(app);
                app.getBean("previewDeliveryClient", DeliveryClient.class).fetch(Query.item("a"));
              }
              app.getBean(DeliveryClient.class).fetch(Query.item("uncached"));
              assertThat(api.requests())
                  .extracting(request -> request.headers().get("authorization"))
                  .containsExactly(
                      "Bearer secure1", "Bearer preview1", "Bearer preview2", "Bearer secure2");
            });
  }

  @Test
  void theDefaultLanguageAndRenditionPresetApply() {
    String asset =
        """
        [{"name":"cup.png","type":"image/png","size":1,"url":"https://assets.example.com/a/b/cup.png",
        "renditions":{"default":{"rendition_id":"r","preset_id":"p","width":4,"height":3,"query":"w=4&h=3"}}}]""";
    api.answer(
        Answer.json(
            Content.single(
                Content.item("note", "hello", Content.element("image", "asset", asset)))));
    Apps.on(api, "delivery.language=es-ES", "delivery.rendition-preset=default")
        .run(
            app ->
                assertThat(Apps.fetch(app).assets("image").get(0).url())
                    .endsWith("cup.png?w=4&h=3"));
    assertThat(api.lastRequest().parameter("language")).contains("es-ES");
  }

  @Test
  void findsBeansAsItDoesRecords() {
    api.answer(
        Answer.json(
            Content.listing(
                List.of(Content.item("shop", "a", Content.text("title", "Corner"))), false)));
    Apps.on(api, "delivery.model-packages=" + Models.class.getPackageName())
        .run(app -> assertThat(((Models.Shop) items(app).get(0)).getTitle()).isEqualTo("Corner"));
  }

  @ParameterizedTest
  @CsvSource({
    "base-url=, https://preview-deliver.kontent.ai/",
    "base-url=https://deliver.kontent.ai/, https://preview-deliver.kontent.ai/",
    "preview-base-url=http://127.0.0.1/drafts, http://127.0.0.1/drafts/"
  })
  void previewChoosesItsHost(String setting, String url) {
    Apps.on(api, "delivery.preview-api-key=preview", "delivery." + setting)
        .run(app -> assertThat(app.getBean("previewDeliveryClient").toString()).contains(url));
  }

  @Test
  void retrySettingsReachThePolicy() {
    Apps.on(
            api,
            "delivery.retry.max-retries=1",
            "delivery.retry.max-throttle-retries=Unlimited",
            "delivery.retry.max-backoff=3ms",
            "delivery.retry.backoff-factor=3",
            "delivery.retry.jitter=0",
            "delivery.retry.max-retry-after=0",
            "delivery.retry.statuses=409,")
        .run(
            app -> {
              assertThat(app.getBean(DeliveryRetryPolicy.class))
                  .usingRecursiveComparison()
                  .isEqualTo(
                      DeliveryRetryPolicy.builder()
                          .maxRetries(1)
                          .maxThrottleRetries(DeliveryRetryPolicy.UNLIMITED)
                          .backoff(Duration.ofMillis(1), Duration.ofMillis(3))
                          .backoffFactor(3)
                          .jitter(0)
                          .maxRetryAfter(Duration.ZERO)
                          .statuses(Set.of(409))
                          .build());
              api.answer(Answer.status(409, ""));
              assertThatThrownBy(() -> Apps.fetch(app)).hasMessageContaining("2 attempts");
            });
  }

  @ParameterizedTest
  @CsvSource({
    "initial-backoff=20s, 20000, 20000",
    "max-backoff=50ms, 50, 50",
    "max-backoff=1s, 200, 1000"
  })
  void oneEndOfTheBackoffIsEnough(String setting, long initial, long max) {
    Apps.on(api, "delivery.retry.initial-backoff=", "delivery.retry." + setting)
        .run(
            app -> {
              assertThat(app.getBean(DeliveryRetryPolicy.class).initialBackoff())
                  .hasMillis(initial);
              assertThat(app.getBean(DeliveryRetryPolicy.class).maxBackoff()).hasMillis(max);
            });
  }

  @ParameterizedTest
  @CsvSource({
    "timeout=50ms, timeout of 50 ms",
    "attempt-timeout=20ms, 6 attempts",
    "max-response-size=10B, not retryable"
  })
  void limitsReachTheClient(String setting, String message) {
    api.answer(Answer.stall());
    Apps.on(api, "delivery." + setting)
        .run(app -> assertThatThrownBy(() -> Apps.fetch(app)).hasMessageContaining(message));
  }

  @Test
  void theBreakerAndTheRateLimitStopCalls() {
    Apps.on(
            api,
            "delivery.rate-limit.per-second=1",
            "delivery.rate-limit.per-minute=1",
            "delivery.timeout=3s")
        .run(
            app -> {
              Apps.fetch(app);
              assertThatThrownBy(() -> Apps.fetch(app)).hasMessageContaining("rate limit");
            });
    api.answer(Answer.status(503, ""));
    Apps.on(
            api,
            "delivery.circuit-breaker.failure-threshold=2",
            "delivery.circuit-breaker.delay=1h")
        .run(
            app ->
                assertThatThrownBy(() -> Apps.fetch(app))
                    .hasMessageContaining("2 attempts: circuit open"));
  }

  @Test
  void requestsGoThroughTheProxy() throws IOException {
    try (Server proxy = new Server()) {
      Apps.on(api, "delivery.proxy=" + proxy.url()).run(Apps::fetch);
      assertThat(proxy.lastRequest().target()).startsWith(api.url().toString());
      assertThat(api.requests()).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({"expire-after=1h, 1", "enabled=true, 1", "enabled=false, 2"})
  void anyCacheSettingTurnsItOnUnlessItIsDisabled(String setting, int requests) {
    Apps.on(api, "delivery.cache.patience=1s", "delivery.cache." + setting)
        .run(
            app -> {
              Apps.fetch(app);
              Apps.fetch(app);
              assertThat(api.requests()).hasSize(requests);
            });
  }

  @Test
  void findsRecordsAndLeavesRivalsForOneTypeToTheApplication() {
    api.answer(
        Answer.json(
            Content.listing(
                List.of(Content.note("a"), Content.item("story", "b", Content.text("title", "b"))),
                false)));
    ApplicationContextRunner runner =
        Apps.on(api)
            .withInitializer(
                app ->
                    AutoConfigurationPackages.register(
                        (BeanDefinitionRegistry) app.getBeanFactory(),
                        Models.class.getPackageName()));
    runner.run(
        app ->
            assertThat(items(app))
                .contains(new Models.Note("a"))
                .noneMatch(Models.Story.class::isInstance)
                .noneMatch(Models.Teaser.class::isInstance));
    runner
        .withBean(
            DeliveryClientCustomizer.class, () -> builder -> builder.models(Models.Teaser.class))
        .run(
            app ->
                assertThat(items(app))
                    .containsExactly(new Models.Note("a"), new Models.Teaser("b")));
    Apps.on(api, "delivery.model-packages=" + Models.class.getPackageName())
        .run(app -> assertThat(items(app)).contains(new Models.Note("a")));
  }

  @Test
  void strictModelsRefuseDrift() {
    api.answer(Answer.json(Content.single(Content.item("story", "b"))));
    Apps.on(api, "delivery.strict-models=true")
        .run(
            app ->
                assertThatThrownBy(
                        () ->
                            app.getBean(DeliveryClient.class)
                                .fetch(Query.item("b", Models.Story.class)))
                    .isInstanceOf(DeliveryMappingException.class));
  }

  @Test
  void customizersOverrideSettingsAndMayGiveTheEnvironment() {
    Apps.on(api, "delivery.environment-id=", "delivery.cache.expire-after=1h")
        .withBean(
            DeliveryClientCustomizer.class,
            () -> builder -> builder.environmentId(Server.ENVIRONMENT))
        .withBean(
            DeliveryCacheCustomizer.class,
            () -> builder -> builder.expireAfter(Duration.ofNanos(1)).serveStaleFor(Duration.ZERO))
        .run(
            app -> {
              Apps.fetch(app);
              Apps.fetch(app);
              assertThat(api.requests()).hasSize(2);
            });
  }

  @Test
  void theApplicationsOwnBeansWin() {
    DeliveryClient own = api.client();
    Apps.bare()
        .withBean("own", DeliveryClient.class, () -> own)
        .withPropertyValues(
            "delivery.environment-id=" + Server.ENVIRONMENT, "delivery.preview-api-key=preview")
        .run(app -> assertThat(app.getBean(DeliveryClient.class)).isSameAs(own));
    Apps.bare()
        .withBean(DeliveryClient.class, api::client)
        .run(app -> assertThat(app).hasSingleBean(DeliveryClient.class));

    DeliveryClient preview = api.client();
    DeliveryCache cache = DeliveryCache.builder().build();
    Apps.on(api, "delivery.preview-api-key=preview")
        .withBean("previewDeliveryClient", DeliveryClient.class, () -> preview)
        .withBean(DeliveryCache.class, () -> cache)
        .withBean(DeliveryRetryPolicy.class, DeliveryRetryPolicy::none)
        .withBean(WebhookVerifier.class, () -> WebhookVerifier.of("own"))
        .run(
            app -> {
              assertThat(app).hasSingleBean(WebhookReceiver.class);
              assertThat(app.getBean("previewDeliveryClient")).isSameAs(preview);
              api.answer(Answer.status(503, ""));
              assertThatThrownBy(() -> Apps.fetch(app)).hasMessageContaining("1 attempt");
              assertThat(cache.stats().misses()).isOne();
            });
  }

  @Configuration(proxyBeanMethods = false)
  static class TwoEnvironments {
    @Bean
    DeliveryClient magazine(DeliveryClientBuilder builder) {
      return builder.build();
    }

    @Bean
    DeliveryClient shop(DeliveryClientBuilder builder) {
      return builder.environmentId("66666666-7777-8888-9999-000000000000").build();
    }
  }

  @Test
  void eachInjectedBuilderIsNewAndHasTheSettings() {
    Apps.on(api)
        .withUserConfiguration(TwoEnvironments.class)
        .run(
            app -> {
              assertThat(app.getBeanNamesForType(DeliveryClient.class))
                  .containsOnly("magazine", "shop");
              app.getBean("shop", DeliveryClient.class).fetch(Query.item("hello"));
              app.getBean("magazine", DeliveryClient.class).fetch(Query.item("hello"));
              assertThat(api.requests())
                  .extracting(request -> request.path().substring(1, 9))
                  .containsExactly("66666666", "11111111");
            });
  }

  @Test
  void assetsMoveToTheCustomDomain() {
    String asset =
        "[{\"name\":\"cup.png\",\"type\":\"image/png\",\"size\":1,\"url\":\"https://assets-us-01.kc-usercontent.com/a/b/cup.png\"}]";
    api.answer(
        Answer.json(
            Content.single(
                Content.item("note", "hello", Content.element("image", "asset", asset)))));
    Apps.on(api, "delivery.asset-domain=https://assets.example.com")
        .run(
            app ->
                assertThat(Apps.fetch(app).assets("image").get(0).url())
                    .hasToString("https://assets.example.com/a/b/cup.png"));
  }

  private static List<Object> items(ApplicationContext app) {
    return app.getBean(DeliveryClient.class).fetch(Query.items(Object.class)).items();
  }
}
