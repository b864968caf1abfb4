package dev.deliverysdk.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FaultsTest {
  @RegisterExtension
  static final LocalDeliveryApiExtension local =
      LocalDeliveryApiExtension.of(Call.cafe().requestsKept(3));

  private final LocalDeliveryApi api = local.api();

  private Call get() {
    return Call.get(api, "/items/ada");
  }

  private CompletableFuture<HttpResponse<String>> getHeldBack() {
    long before = api.requestCount();
    CompletableFuture<HttpResponse<String>> response =
        Call.HTTP.sendAsync(
            HttpRequest.newBuilder(URI.create(api.environmentUrl() + "/items/ada"))
                .timeout(Duration.ofSeconds(20))
                .build(),
            HttpResponse.BodyHandlers.ofString());
    await().until(() -> api.requestCount() > before);
    return response;
  }

  @Test
  void queuedFaultsComeInOrderAndThenEnd() {
    api.faults()
        .next(2, Fault.status(429).retryAfter(Duration.ofMillis(1200)))
        .next(1, Fault.status(503).retryAfter("soon"));
    Call throttled = get();
    assertThat(throttled.header("Retry-After")).isEqualTo("2");
    assertThat(throttled.text("/error_code")).isEqualTo("10000");
    assertThat(get().status()).isEqualTo(429);
    assertThat(get().header("Retry-After")).isEqualTo("soon");
    assertThat(get().status()).isEqualTo(200);
  }

  @Test
  void retryAfterAsADateIsMeasuredFromTheDateHeader() {
    api.faults().always(Fault.status(503).retryAfterDate(Duration.ofSeconds(7)));
    Call call = get();
    Function<String, ZonedDateTime> date =
        name -> ZonedDateTime.parse(call.header(name), DateTimeFormatter.RFC_1123_DATE_TIME);
    assertThat(Duration.between(date.apply("Date"), date.apply("Retry-After"))).hasSeconds(7);
    assertThat(Call.send("GET", api.assetUrl("cup (1).png").toString()).status()).isEqualTo(200);
    assertThat(get().status()).isEqualTo(503);
    api.faults().clear();
    assertThat(get().status()).isEqualTo(200);
  }

  @Test
  void theRateLimitAllowsABurstAndTellsTheWait() {
    api.faults().rateLimit(2, Duration.ofHours(2));
    assertThat(List.of(get().status(), get().status(), get().status()))
        .containsExactly(200, 200, 429);
    assertThat(Integer.parseInt(get().header("Retry-After"))).isBetween(3000, 3600);
  }

  @Test
  void aRateLimitReplacesTheEarlierOneAndSparesRequestsThatMeetAFault() {
    api.faults().rateLimit(1, Duration.ofHours(10)).rateLimit(2, Duration.ofHours(1));
    api.faults().next(1, Fault.delay(Duration.ZERO));
    assertThat(List.of(get().status(), get().status(), get().status(), get().status()))
        .containsExactly(200, 200, 200, 429);
    api.faults().realRateLimits();
    assertThat(get().status()).isEqualTo(200);
  }

  @Test
  void theRealLimitsHoldBothWindowsAtOnce() {
    AtomicLong now = new AtomicLong();
    RateLimit real = new ServiceWindows(now::get);
    for (int second = 0; second < 20; second++) {
      now.set(Duration.ofSeconds(second).toNanos());
      assertThat(IntStream.range(0, 150).filter(n -> real.admit().isEmpty())).hasSize(100);
      assertThat(real.admit()).hasValue(Duration.ofSeconds(second < 19 ? 1 : 41));
    }
    now.set(Duration.ofSeconds(60).toNanos());
    assertThat(real.admit()).isEmpty();
  }

  @Test
  void anAimedFaultWaitsForItsRequests() {
    api.faults()
        .next(2, Fault.status(429).when(request -> request.path().endsWith("/ada")).retryAfter("7"))
        .next(1, Fault.status(500))
        .always(Fault.status(503).when(request -> request.path().endsWith("/types")));
    assertThat(Call.get(api, "/items").status()).isEqualTo(500);
    assertThat(Call.get(api, "/items").status()).isEqualTo(200);
    assertThat(Call.get(api, "/types").status()).isEqualTo(503);
    assertThat(List.of(get().status(), get().status(), get().status()))
        .containsExactly(429, 429, 200);
  }

  @Test
  void theBucketRefills() {
    api.faults().rateLimit(1, Duration.ofMillis(200));
    await().pollInterval(Duration.ofMillis(1)).until(() -> get().status() == 429);
    await().until(() -> get().status() == 200);
  }

  @Test
  void latencyHoldsAnswersBack() {
    api.faults().latency(Duration.ofMillis(100)).next(1, Fault.delay(Duration.ofMillis(100)));
    long start = System.nanoTime();
    assertThat(get().status()).isEqualTo(200);
    assertThat(Duration.ofNanos(System.nanoTime() - start))
        .isGreaterThanOrEqualTo(Duration.ofMillis(200));
  }

  @Test
  void aStalledAnswerShowsTheContentAsItWas() {
    api.faults().next(1, Fault.stall());
    CompletableFuture<HttpResponse<String>> stalled = getHeldBack();
    api.change("ada", item -> item.text("bio", "Edited"));
    assertThat(get().text("/item/elements/bio/value")).isEqualTo("Edited");
    assertThat(stalled).isNotDone();
    api.faults().clear();
    assertThat(stalled.join().body()).contains("A fictional author.");
  }

  @Test
  void aResetSendsNothing() {
    api.faults().next(1, Fault.reset());
    assertThatThrownBy(() -> Call.raw(api, "/items")).hasMessageContaining("reset");
    assertThat(get().status()).isEqualTo(200);
  }

  @Test
  void aCutBodyEndsHalfWay() throws IOException {
    int length = get().response().body().length;
    api.faults().next(2, Fault.cutBody());
    String[] response = Call.raw(api, "/items/ada").split("\r\n\r\n", 2);
    assertThat(response[0]).startsWith("HTTP/1.1 200").contains("Content-Length: " + length);
    assertThat(response[1]).hasSize(length / 2);
    assertThatThrownBy(this::get).hasCauseInstanceOf(IOException.class);
  }

  @Test
  void goesDownAndComesBackOnTheSamePort() {
    api.faults().next(1, Fault.stall());
    CompletableFuture<HttpResponse<String>> stalled = getHeldBack();
    api.faults().always(Fault.reset()).goDown();
    assertThatThrownBy(stalled::join).hasCauseInstanceOf(IOException.class);
    assertThatThrownBy(() -> Call.raw(api, "/items")).isInstanceOf(ConnectException.class);
    assertThat(api.faults().isDown()).isTrue();
    api.unpublish("ada");
    assertThat(api.faults().clear().isDown()).isFalse();
    assertThat(get().text("/error_code")).isEqualTo("100");
  }

  @Test
  void aRequestThatMeetsTheWayDownIsAnsweredRightOrDropped() throws Exception {
    Set<String> seen = ConcurrentHashMap.newKeySet();
    AtomicBoolean switching = new AtomicBoolean(true);
    Thread caller =
        new Thread(
            () -> {
              while (switching.get()) {
                seen.add(statusLineOrDropped());
              }
            });
    caller.start();
    try {
      for (int round = 0; round < 100; round++) {
        long before = api.requestCount();
        await()
            .atMost(Duration.ofSeconds(30))
            .pollInterval(Duration.ofMillis(1))
            .until(() -> api.requestCount() > before + 1);
        api.faults().goDown();
        assertThatThrownBy(() -> Call.raw(api, "/items")).isInstanceOf(ConnectException.class);
        api.faults().comeBack();
      }
    } finally {
      switching.set(false);
      caller.join();
    }
    assertThat(seen).contains("HTTP/1.1 200 OK").isSubsetOf("HTTP/1.1 200 OK", "dropped");
  }

  private String statusLineOrDropped() {
    try {
      return Call.raw(api, "/items/ada").lines().findFirst().orElse("dropped");
    } catch (SocketTimeoutException e) {
      return "left hanging";
    } catch (IOException e) {
      return "dropped";
    }
  }

  @Test
  void startsAndClosesOnAnInterruptedThread() {
    Thread.currentThread().interrupt();
    LocalDeliveryApi other = LocalDeliveryApi.builder().start();
    other.faults().goDown().comeBack();
    other.close();

    assertThat(Thread.interrupted()).isTrue();
    assertThatThrownBy(() -> Call.raw(other, "/items")).isInstanceOf(ConnectException.class);
  }

  @Test
  void aTakenPortIsNamed() {
    assertThatThrownBy(() -> LocalDeliveryApi.builder().port(api.baseUrl().getPort()).start())
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("Cannot listen on " + api.baseUrl());
  }

  @Test
  void theJournalKeepsTheLatestRequestsAndCountsAll() {
    for (int i = 1; i <= 5; i++) {
      assertThat(
              Call.get(api, "/items?system.name%5Bneq%5D=a+b&limit=" + i, "X-KC-SDKID", "test")
                  .status())
          .isEqualTo(200);
    }
    assertThat(api.requestCount()).isEqualTo(5);
    assertThat(api.requests())
        .map(request -> request.parameters().get("limit").get(0))
        .containsExactly("3", "4", "5");
    ReceivedRequest request = api.requests().get(0);
    assertThat(request.path()).isEqualTo("/" + api.environmentId() + "/items");
    assertThat(request.parameters()).containsEntry("system.name[neq]", List.of("a b"));
    assertThat(request.header("x-kc-sdkid")).hasValue("test");
    api.clearRequests();
    assertThat(api.requests()).isEmpty();
  }
}
