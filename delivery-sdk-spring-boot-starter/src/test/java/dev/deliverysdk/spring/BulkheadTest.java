package dev.deliverysdk.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Server;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;

/** How many threads may wait for an API in trouble. */
class BulkheadTest {
  private static final int BURST = 6;

  @AutoClose private final Server api = new Server();

  @ParameterizedTest
  @CsvSource({
    "server.port=0, 50",
    "server.tomcat.threads.max=8, 2",
    "delivery.max-waiting-threads=3, 3"
  })
  void theClientsShareOneBoundOnRequestThreads(String setting, int bound) {
    api.answer(Answer.status(503, ""));
    servlet(setting, "delivery.retry.initial-backoff=10m", "delivery.timeout=1h")
        .run(
            app -> {
              List<CompletableFuture<String>> calls = calls(app, bound + 4, true);
              await()
                  .atMost(Duration.ofMinutes(1))
                  .until(() -> calls.stream().filter(CompletableFuture::isDone).count() >= 4);
              app.close();
              List<String> outcomes = calls.stream().map(CompletableFuture::join).toList();
              assertThat(Collections.frequency(outcomes, "BULKHEAD_FULL")).isEqualTo(4);
              assertThat(Collections.frequency(outcomes, "CLOSED")).isEqualTo(bound);
            });
  }

  @Test
  void aBatchJobCompletesItsBurst() {
    servlet("delivery.max-waiting-threads=1").run(app -> assertBurstCompletes(app, false));
  }

  @Test
  void theBoundCanBeTurnedOff() {
    servlet("server.tomcat.threads.max=4", "delivery.max-waiting-threads=unlimited")
        .run(app -> assertBurstCompletes(app, true));
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void thereIsNoneWithVirtualThreads() {
    servlet("server.tomcat.threads.max=4", "spring.threads.virtual.enabled=true")
        .run(app -> assertBurstCompletes(app, true));
  }

  @Test
  void thereIsNoneWithoutAServletServer() {
    Apps.on(
            api,
            "server.tomcat.threads.max=4",
            "delivery.preview-api-key=preview",
            "delivery.retry.max-retries=unlimited")
        .run(app -> assertBurstCompletes(app, true));
  }

  @ParameterizedTest
  @CsvSource({
    "max-waiting-threads=0, from 1 up",
    "max-waiting-threads=many, or unlimited",
    "cdn.tag-header=Surrogate Key, Write a header's name"
  })
  void aWrongSettingOfAWebApplicationStopsTheStart(String setting, String remedy) {
    servlet("delivery." + setting)
        .run(app -> assertThat(app).getFailure().rootCause().hasMessageContaining(remedy));
  }

  /** The API fails until all the callers are waiting for it at once. */
  private void assertBurstCompletes(ApplicationContext app, boolean inRequests) {
    Set<String> seen = ConcurrentHashMap.newKeySet();
    api.answer(
        Answer.depending(
            request ->
                seen.add(request.path()) || seen.size() < BURST
                    ? Answer.status(503, "").after(Duration.ofMillis(20))
                    : Answer.note("hello")));
    assertThat(calls(app, BURST, inRequests))
        .extracting(CompletableFuture::join)
        .containsOnly("hello");
  }

  private static List<CompletableFuture<String>> calls(
      ApplicationContext app, int count, boolean inRequests) {
    List<DeliveryClient> clients = List.copyOf(app.getBeansOfType(DeliveryClient.class).values());
    assertThat(clients).hasSize(2);
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                CompletableFuture.supplyAsync(
                    () -> call(clients.get(i % 2), "item_" + i, inRequests),
                    task -> new Thread(task).start()))
        .toList();
  }

  private static String call(DeliveryClient client, String codename, boolean inRequest) {
    if (inRequest) {
      RequestContextHolder.setRequestAttributes(
          new ServletRequestAttributes(new MockHttpServletRequest()));
    }
    try {
      return client.fetch(Query.item(codename)).system().codename();
    } catch (DeliveryException failure) {
      return failure.stopReason().orElseThrow().name();
    }
  }

  private WebApplicationContextRunner servlet(String... settings) {
    return new WebApplicationContextRunner()
        .withConfiguration(AutoConfigurations.of(DeliveryAutoConfiguration.class))
        .withPropertyValues(
            "delivery.environment-id=" + Server.ENVIRONMENT,
            "delivery.base-url=" + api.url(),
            "delivery.preview-api-key=preview",
            "delivery.retry.max-retries=unlimited")
        .withPropertyValues(settings);
  }
}
