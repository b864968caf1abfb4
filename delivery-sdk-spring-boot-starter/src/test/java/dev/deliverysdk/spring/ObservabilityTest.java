package dev.deliverysdk.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryListener;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Server;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.observation.DefaultMeterObservationHandler;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.actuate.context.properties.ConfigurationPropertiesReportEndpoint;
import org.springframework.boot.actuate.endpoint.SanitizingFunction;
import org.springframework.boot.actuate.endpoint.Show;
import org.springframework.boot.actuate.env.EnvironmentEndpoint;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class ObservabilityTest {
  @AutoClose private final Server api = new Server();
  private final MeterRegistry meters = new SimpleMeterRegistry();
  private final ObservationRegistry observations = ObservationRegistry.create();

  @Test
  void measuresByEndpointAndNeverByCodename() {
    api.answer(Answer.reset(), Answer.throttled("0"), Answer.note("hello"), Answer.status(404, ""));
    observed("delivery.cache.enabled=true")
        .run(
            app -> {
              app.getBeansOfType(MeterBinder.class)
                  .values()
                  .forEach(binder -> binder.bindTo(meters));
              Apps.fetch(app);
              Apps.fetch(app);
              assertThatThrownBy(() -> app.getBean(DeliveryClient.class).fetch(Query.item("gone")))
                  .isInstanceOf(DeliveryApiException.class);

              for (String outcome : List.of("success", "not_retryable")) {
                assertThat(
                        meters
                            .get("delivery.call")
                            .tags("endpoint", "item", "client", "published", "outcome", outcome)
                            .timer()
                            .count())
                    .isOne();
              }
              assertThat(meters.get("delivery.attempts").timers())
                  .extracting(
                      timer -> timer.getId().getTag("status") + " " + timer.getId().getTag("retry"))
                  .containsExactlyInAnyOrder("io_error false", "429 true", "200 true", "404 false");
              assertThat(meters.get("delivery.waits").timers())
                  .extracting(timer -> timer.getId().getTag("kind"))
                  .contains("backoff");
              assertThat(meters.get("delivery.throttles").counter().count()).isOne();
              assertThat(meters.get("delivery.cache.hits").functionCounter().count()).isOne();
              assertThat(meters.get("delivery.cache.entries").gauge().value()).isOne();
              assertThat(meters.getMeters())
                  .extracting(meter -> meter.getId().toString())
                  .noneMatch(id -> id.contains("hello") || id.contains("gone"));
            });
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyAttemptOfAnAsyncCallIsInTheCallersTrace(boolean cached) {
    api.answer(Answer.status(503, ""), Answer.status(503, ""), Answer.note("hello"));
    List<Observation> current = new CopyOnWriteArrayList<>();
    DeliveryListener listener =
        new DeliveryListener() {
          @Override
          public void onAttempt(Attempt attempt) {
            current.add(observations.getCurrentObservation());
            throw new IllegalStateException("A faulty listener");
          }
        };
    observed("delivery.cache.enabled=" + cached)
        .withBean(DeliveryListener.class, () -> listener)
        .run(
            app -> {
              Observation page = Observation.createNotStarted("page", observations);
              page.observe(() -> app.getBean(DeliveryClient.class).fetchAsync(Query.item("hello")))
                  .join();

              assertThat(current).hasSize(3).containsOnly(current.get(0));
              Observation.Context call = current.get(0).getContext();
              assertThat(call.getContextualName()).isEqualTo("delivery item");
              assertThat(call.getParentObservation()).isSameAs(page);
              assertThat(call.getError()).isNull();
              assertThat(observations.getCurrentObservation()).isNull();
            });
  }

  @Test
  void actuatorHidesKeysEvenWhenItShowsValues() {
    Apps.withVariables(
            Apps.on(
                api,
                "delivery.secure-api-key=${CMS_TOKEN}",
                "delivery.preview-api-key=hidden-overridden",
                "delivery.webhook.secret=hidden-hook",
                "delivery.webhook.secrets[0]=hidden-second",
                "delivery.webhook.secrets[1]=${HOOK}",
                "HOOK=hidden-third",
                "VAULT=hidden-supplied",
                "delivery.headers.x-token=hidden-header",
                "delivery.cache.enabled=false",
                "delivery.cache.redis.url=redis://:hidden@127.0.0.1"),
            Map.of(
                "CMS_TOKEN",
                "hidden-secure\n",
                "DELIVERY_PREVIEW_API_KEY",
                "hidden-preview",
                "DELIVERY_HEADERS_GATEWAY",
                "${GATEWAY_TOKEN}",
                "GATEWAY_TOKEN",
                "hidden-gateway",
                "DELIVERY_HEADERS_VERSION",
                "1",
                "COMMAND",
                "app.jar --key=hidden-preview"))
        .withBean(PreviewApiKey.class, () -> () -> "hidden-supplied")
        .run(
            app -> {
              Collection<SanitizingFunction> sanitizers =
                  app.getBeansOfType(SanitizingFunction.class).values();
              ObjectMapper json = new ObjectMapper();
              ConfigurationPropertiesReportEndpoint properties =
                  new ConfigurationPropertiesReportEndpoint(sanitizers, Show.ALWAYS);
              properties.setApplicationContext(app.getSourceApplicationContext());
              assertThat(
                      List.of(
                          json.writeValueAsString(properties.configurationProperties()),
                          json.writeValueAsString(
                              new EnvironmentEndpoint(app.getEnvironment(), sanitizers, Show.ALWAYS)
                                  .environment(
                                      "(?i)delivery.*|CMS_TOKEN|GATEWAY_TOKEN|COMMAND|HOOK|VAULT"))))
                  .allSatisfy(
                      report ->
                          assertThat(report).contains(Server.ENVIRONMENT).doesNotContain("hidden"));
              assertThat(app.getBean(DeliveryProperties.class).toString()).doesNotContain("hidden");
            });
  }

  private ApplicationContextRunner observed(String setting) {
    observations
        .observationConfig()
        .observationHandler(DefaultMeterObservationHandler.builder(meters).build());
    return Apps.on(api, setting)
        .withBean(MeterRegistry.class, () -> meters)
        .withBean(ObservationRegistry.class, () -> observations);
  }
}
