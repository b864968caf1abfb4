package dev.deliverysdk.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryClientBuilder;
import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.retry.DeliveryRetryPolicy;
import dev.deliverysdk.rx.RxDeliveryClient;
import io.reactivex.rxjava3.disposables.Disposable;
import io.reactivex.rxjava3.plugins.RxJavaPlugins;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Seeded calls over all three views, with random cancels, against a server that does everything
 * wrong.
 */
final class Soak {
  private static final int CALLERS = 48;
  private static final int CONNECTIONS = 32;
  private static final Duration TIMEOUT = Duration.ofSeconds(2);

  /** What a busy machine may add to a deadline before a call counts as hanging. */
  private static final Duration GRACE = Duration.ofSeconds(3);

  private static final int RETRY_AFTER_MILLIS = 20;
  private static final Pattern CALL_NUMBER = Pattern.compile("/items/n(\\d+) ");

  private final long seed;
  private final AtomicIntegerArray attempts;
  private final AtomicLongArray notBefore;
  private final Map<String, LongAdder> outcomes = new ConcurrentHashMap<>();
  private final Queue<String> faults = new ConcurrentLinkedQueue<>();
  private final CountDownLatch everyConnection = new CountDownLatch(CONNECTIONS);
  private final ScheduledExecutorService canceller = Executors.newSingleThreadScheduledExecutor();

  /**
   * The outcome of a soak.
   *
   * @param faults wrong items, foreign exceptions, late ends, early retries and leaks
   */
  record Report(Map<String, Long> outcomes, List<String> faults, long heapGrowthKilobytes) {}

  private Soak(int calls, long seed) {
    this.seed = seed;
    this.attempts = new AtomicIntegerArray(calls);
    this.notBefore = new AtomicLongArray(calls);
  }

  static Report overHttp1(int calls, long seed) throws Exception {
    Soak soak = new Soak(calls, seed);
    try (Loopback server = new Loopback(soak::misbehave)) {
      return soak.run(server.client(), server::openConnections);
    }
  }

  /** nginx turns the server's faults into reset and stalled streams, and adds its own GOAWAYs. */
  static Report overHttp2(int calls, long seed) throws Exception {
    Soak soak = new Soak(calls, seed);
    try (Loopback server = new Loopback(soak::misbehave);
        Nginx nginx = Nginx.inFrontOf(server.url());
        Relay relay = new Relay(nginx.port, Duration.ZERO)) {
      return soak.run(nginx.client(Nginx.url(relay.port(), "")), relay::connectionsOpen);
    }
  }

  private Report run(DeliveryClientBuilder builder, IntSupplier openConnections) throws Exception {
    RxJavaPlugins.setErrorHandler(failure -> faults.add("reached RxJavaPlugins: " + failure));
    long heapGrowth;
    try {
      DeliveryRetryPolicy policy =
          DeliveryRetryPolicy.builder()
              .backoff(Duration.ofMillis(2), Duration.ofMillis(20))
              .build();
      try (DeliveryClient client =
          builder
              .retryPolicy(policy)
              .timeout(TIMEOUT)
              .attemptTimeout(Duration.ofMillis(500))
              .maxConnections(CONNECTIONS)
              .build()) {
        int warmUp = attempts.length() / 20;
        makeCalls(client, 0, warmUp);
        long heapBefore = usedHeap();
        makeCalls(client, warmUp, attempts.length());
        heapGrowth = usedHeap() - heapBefore;
        checkThatEveryConnectionIsFree(client);
      }
      checkThatNothingIsLeft(openConnections);
    } finally {
      canceller.shutdownNow();
      RxJavaPlugins.reset();
    }
    Map<String, Long> counts = new TreeMap<>();
    outcomes.forEach((outcome, count) -> counts.put(outcome, count.sum()));
    return new Report(counts, faults.stream().limit(20).toList(), heapGrowth / 1000);
  }

  private void makeCalls(DeliveryClient client, int from, int to) throws InterruptedException {
    AtomicInteger next = new AtomicInteger(from);
    List<Thread> callers =
        Stream.generate(
                () ->
                    new Thread(
                        () -> {
                          for (int n = next.getAndIncrement(); n < to; n = next.getAndIncrement()) {
                            outcomes
                                .computeIfAbsent(call(client, n), unused -> new LongAdder())
                                .increment();
                          }
                        }))
            .limit(CALLERS)
            .toList();
    callers.forEach(Thread::start);
    for (Thread caller : callers) {
      caller.join();
    }
  }

  private String call(DeliveryClient client, int n) {
    SplittableRandom random = new SplittableRandom(seed * 1_000_003 + n);
    Query<ContentItem> query = Query.item("n" + n);
    long cancelAfterMicros = random.nextInt(10) == 0 ? random.nextInt(5000) : Long.MAX_VALUE;
    long start = System.nanoTime();
    try {
      ContentItem item =
          switch (n % 3) {
            case 0 -> blocking(client, query, cancelAfterMicros);
            case 1 -> waitFor(client.fetchAsync(query), cancelAfterMicros);
            default -> rx(client, query, cancelAfterMicros);
          };
      expect(item.system().codename().equals("n" + n), "call " + n + " got another's item");
      return "item";
    } catch (CancellationException e) {
      return "cancelled";
    } catch (RuntimeException e) {
      Throwable failure = e instanceof CompletionException ? requireNonNull(e.getCause()) : e;
      expect(failure instanceof DeliveryException, "call " + n + " threw " + failure);
      return failure instanceof DeliveryException ours
          ? ours.stopReason().orElseThrow().name()
          : "foreign";
    } finally {
      expect(
          System.nanoTime() - start < TIMEOUT.plus(GRACE).toNanos(),
          "call " + n + " outlived its deadline");
    }
  }

  private ContentItem blocking(
      DeliveryClient client, Query<ContentItem> query, long cancelAfterMicros) {
    // A FutureTask makes sure that its interrupt has landed before run() returns.
    CompletableFuture<ContentItem> outcome = new CompletableFuture<>();
    FutureTask<Boolean> task =
        new FutureTask<>(
            () -> {
              try {
                return outcome.complete(client.fetch(query));
              } catch (RuntimeException e) {
                return outcome.completeExceptionally(e);
              }
            });
    Future<?> interrupt =
        canceller.schedule(
            () -> task.cancel(true), Math.min(cancelAfterMicros, 5_000_000), TimeUnit.MICROSECONDS);
    task.run();
    interrupt.cancel(false);
    Thread.interrupted();
    outcome.cancel(false);
    return outcome.join();
  }

  private static ContentItem rx(
      DeliveryClient client, Query<ContentItem> query, long cancelAfterMicros) {
    CompletableFuture<ContentItem> outcome = new CompletableFuture<>();
    Disposable subscription =
        RxDeliveryClient.from(client)
            .fetch(query)
            .subscribe(outcome::complete, outcome::completeExceptionally);
    try {
      return waitFor(outcome, cancelAfterMicros);
    } finally {
      subscription.dispose();
    }
  }

  private static ContentItem waitFor(
      CompletableFuture<ContentItem> future, long cancelAfterMicros) {
    future
        .handle((item, failure) -> true)
        .completeOnTimeout(
            false,
            Math.min(cancelAfterMicros, 2 * TIMEOUT.plus(GRACE).toMillis() * 1000),
            TimeUnit.MICROSECONDS)
        .join();
    future.cancel(false);
    return future.join();
  }

  private void misbehave(String request, Socket socket) throws IOException, InterruptedException {
    OutputStream out = socket.getOutputStream();
    Matcher number = CALL_NUMBER.matcher(request);
    if (!number.find()) {
      everyConnection.countDown();
      everyConnection.await();
      out.write(Loopback.item("meeting"));
      return;
    }
    int n = Integer.parseInt(number.group(1));
    long due = notBefore.get(n);
    expect(due == 0 || System.nanoTime() - due >= 0, "call " + n + " retried early");
    int roll =
        new SplittableRandom(seed * 7_000_003 + n * 64L + attempts.getAndIncrement(n))
            .nextInt(1000);
    if (roll < 800) {
      out.write(Loopback.item("n" + n));
    } else if (roll < 805 || roll >= 970) {
      notBefore.set(n, System.nanoTime() + MILLISECONDS.toNanos(RETRY_AFTER_MILLIS));
      out.write(
          Loopback.response(
              roll < 805 ? 429 : 503, "{}", "Retry-After: " + RETRY_AFTER_MILLIS / 1000.0));
    } else if (roll < 900) {
      out.write(Loopback.response(List.of(408, 500, 502, 503, 504).get(roll % 5), "<h1>Oops</h1>"));
    } else if (roll < 915) {
      out.write(Loopback.response(200, "garbage"));
    } else {
      breakOff(roll, Loopback.item("n" + n), socket);
    }
  }

  private static void breakOff(int roll, byte[] response, Socket socket) throws IOException {
    try (socket) {
      if (roll < 935) {
        socket.setSoLinger(true, 0);
      } else if (roll < 950) {
        socket.getOutputStream().write("HTTP/1.1 200 OK\r\n\0\1 garbage\r\n\r\n".getBytes(UTF_8));
      } else {
        socket.getOutputStream().write(response, 0, response.length - 10);
        if (roll >= 965) {
          socket.getInputStream().transferTo(OutputStream.nullOutputStream());
        }
      }
    }
  }

  /** The server answers none of these until all have arrived, which takes the whole pool. */
  private void checkThatEveryConnectionIsFree(DeliveryClient client) {
    Stream.generate(() -> client.fetchAsync(Query.item("meeting")))
        .limit(CONNECTIONS)
        .toList()
        .forEach(
            call ->
                expect(
                    call.handle((item, failure) -> failure == null).join(),
                    "a connection stayed leased"));
  }

  private void checkThatNothingIsLeft(IntSupplier openConnections) throws InterruptedException {
    BooleanSupplier clean =
        () ->
            openConnections.getAsInt() == 0
                && Thread.getAllStackTraces().keySet().stream()
                    .noneMatch(thread -> thread.getName().matches("(delivery|requester)-.*"));
    for (int i = 0; i < 100 && !clean.getAsBoolean(); i++) {
      Thread.sleep(100);
    }
    expect(clean.getAsBoolean(), "a thread or a socket outlived close()");
  }

  private void expect(boolean condition, String fault) {
    if (!condition) {
      faults.add(fault);
    }
  }

  private static long usedHeap() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
