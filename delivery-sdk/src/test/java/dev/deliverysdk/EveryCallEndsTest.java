package dev.deliverysdk;

import static dev.deliverysdk.support.Site.held;
import static dev.deliverysdk.support.Site.soon;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.query.ItemQuery;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Events;
import dev.deliverysdk.support.Note;
import dev.deliverysdk.support.Server;
import dev.failsafe.RateLimiter;
import dev.failsafe.RetryPolicy;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.MDC;

/** Calls end, on a bounded number of threads, whatever the user's code does. */
class EveryCallEndsTest {
  private static final ItemQuery<Note> HELLO = Query.item("hello", Note.class);
  private static final Note NOTE = new Note("hello");

  @AutoClose private final Server server = new Server();
  private final CountDownLatch answer = new CountDownLatch(1);
  private final CompletableFuture<Void> unblock = new CompletableFuture<>();
  private final ExecutorService oneThread =
      Executors.newSingleThreadExecutor(task -> new Thread(task, "users-own"));

  @AfterEach
  void unblockAll() {
    answer.countDown();
    unblock.complete(null);
    oneThread.shutdown();
  }

  @Test
  void callbacksThatBlockTakeABoundedNumberOfThreadsAndStopNothingElse() throws Exception {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    server.answer(held(answer, Answer.note("hello")));
    DeliveryClient client =
        server.client(b -> b.maxConnections(8).cache(DeliveryCache.builder().build()));
    List<CompletableFuture<Note>> calls =
        Stream.generate(() -> client.fetchAsync(HELLO)).limit(4000).toList();
    List<CompletableFuture<Void>> callbacks =
        calls.stream().map(call -> call.thenRun(unblock::join)).toList();
    answer.countDown();
    soon().until(() -> calls.stream().allMatch(CompletableFuture::isDone));

    assertThat(client.fetch(Query.item("other", Note.class))).isEqualTo(NOTE);
    assertThat(client.fetchAsync(Query.item("third", Note.class)).get()).isEqualTo(NOTE);
    assertThat(Thread.getAllStackTraces().keySet())
        .filteredOn(thread -> !before.contains(thread) && thread.getName().startsWith("delivery-"))
        .hasSizeLessThanOrEqualTo(256);

    server.answer(Answer.stall());
    CompletableFuture<Note> pending = client.fetchAsync(HELLO.skipCache());
    client.close();
    assertThat(pending).isCompletedExceptionally();
    unblock.complete(null);
    assertThat(CompletableFuture.allOf(callbacks.toArray(CompletableFuture<?>[]::new)))
        .succeedsWithin(Duration.ofMinutes(1));
  }

  @Test
  void callbacksRunOnTheUsersExecutorAndDeadlinesWorkWhileItIsStuck() {
    server.answer(held(answer, Answer.note("hello")), Answer.stall());
    DeliveryClient client =
        server.client(b -> b.executor(oneThread).timeout(Duration.ofSeconds(3)));
    CompletableFuture<String> thread =
        client.fetchAsync(HELLO).thenApply(note -> Thread.currentThread().getName());
    answer.countDown();
    assertThat(thread.join()).isEqualTo("users-own");

    oneThread.execute(unblock::join);

    assertThatThrownBy(client.fetchAsync(HELLO)::join)
        .hasCauseInstanceOf(DeliveryTimeoutException.class);
  }

  @Test
  void aCallStartedInACallbackStaysOnTheUsersExecutor() {
    server.answer(
        held(answer, Answer.note("hello")), Answer.note("hello").after(Duration.ofMillis(200)));
    Events events = new Events();
    DeliveryClient client = server.client(b -> b.executor(oneThread).listener(events));
    CompletableFuture<String> innerThread = new CompletableFuture<>();
    var unused =
        client
            .fetchAsync(HELLO)
            .thenRun(
                () -> {
                  var inner =
                      client
                          .fetchAsync(HELLO)
                          .thenRun(() -> innerThread.complete(Thread.currentThread().getName()));
                  soon().until(() -> events.ends.size() == 2 || inner.isDone());
                });
    answer.countDown();

    assertThat(innerThread.join()).isEqualTo("users-own");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void callbacksThatAllWaitForOneEarlierFutureDoNotDeadlock(boolean withAllOf) {
    CountDownLatch slow = new CountDownLatch(1);
    server.answer(
        Answer.depending(
            request ->
                held(request.path().endsWith("slow") ? slow : answer, Answer.note("hello"))));
    DeliveryClient client = server.client();
    CompletableFuture<String> shared =
        client.fetchAsync(Query.item("slow", Note.class)).thenApply(Note::title);
    List<CompletableFuture<Note>> calls =
        Stream.generate(() -> client.fetchAsync(HELLO)).limit(150).toList();
    var titles =
        calls.stream()
            .map(
                call ->
                    call.thenApply(
                        note -> (withAllOf ? CompletableFuture.allOf(shared) : shared).join()))
            .toArray(CompletableFuture<?>[]::new);
    answer.countDown();
    soon().until(() -> calls.stream().allMatch(CompletableFuture::isDone));

    slow.countDown();

    assertThat(CompletableFuture.allOf(titles)).succeedsWithin(Duration.ofMinutes(1));
  }

  @Test
  void callbacksThatWaitForAllOfTheirOwnCallsDoNotDeadlock() {
    server.answer(held(answer, Answer.note("hello")));
    DeliveryClient client = server.client(b -> b.maxConnections(8));
    var calls =
        Stream.generate(
                () ->
                    client
                        .fetchAsync(HELLO)
                        .thenRun(
                            () ->
                                CompletableFuture.allOf(
                                        client.fetchAsync(HELLO), client.fetchAsync(HELLO))
                                    .join()))
            .limit(150)
            .toArray(CompletableFuture<?>[]::new);
    answer.countDown();

    assertThat(CompletableFuture.allOf(calls)).succeedsWithin(Duration.ofMinutes(1));
  }

  @ParameterizedTest
  @CsvSource({"1, 40", "2, 8", "20, 2"})
  void callbacksThatWalkATreeWithAllOfDoNotDeadlock(int children, int depth) {
    server.answer(Answer.note("hello").after(Duration.ofMillis(5)));

    assertThat(walk(server.client(b -> b.maxConnections(8)), children, depth))
        .succeedsWithin(Duration.ofMinutes(1));
  }

  @Test
  void aTaskOnTheUsersOneThreadMayJoinCallsThatItComposedAndCombined() {
    server.answer(Answer.note("hello").after(Duration.ofMillis(50)));
    DeliveryClient client = server.client(b -> b.executor(oneThread));

    var titles =
        oneThread.submit(
            () ->
                client
                    .fetchAsync(HELLO)
                    .thenCombine(
                        client.fetchAsync(HELLO), (one, other) -> one.title() + other.title())
                    .thenCompose(
                        both -> client.fetchAsync(HELLO).thenApply(third -> both + third.title()))
                    .thenApply(
                        all ->
                            CompletableFuture.allOf(client.fetchAsync(HELLO))
                                .thenApply(done -> all)
                                .join())
                    .join());

    assertThat(titles).succeedsWithin(Duration.ofMinutes(1)).isEqualTo("hellohellohello");
  }

  @Test
  void anExecutorThatBlocksWhenItIsFullDeadlocksNoCallback() {
    Semaphore room = new Semaphore(1);
    Executor blocking =
        task -> {
          room.acquireUninterruptibly();
          oneThread.execute(
              () -> {
                task.run();
                room.release();
              });
        };
    server.answer(Answer.note("hello").after(Duration.ofMillis(50)));

    assertThat(walk(server.client(b -> b.executor(blocking)), 1, 1))
        .succeedsWithin(Duration.ofMinutes(1));
  }

  @Test
  void aResultThatWasReadWhileTheExecutorWasStuckCannotBeCancelled() {
    oneThread.execute(unblock::join);
    server.answer(held(answer, Answer.note("hello")));
    CompletableFuture<Note> call = server.client(b -> b.executor(oneThread)).fetchAsync(HELLO);
    answer.countDown();

    assertThat(call.join()).isEqualTo(NOTE);
    assertThat(call.cancel(true)).isFalse();
    assertThat(call.join()).isEqualTo(NOTE);
  }

  @Test
  void aCallbackOnTheUsersOneThreadMayWaitWithAllOfEvenIfTheClientCloses() {
    server.answer(
        held(answer, Answer.note("hello")),
        Answer.note("hello").after(Duration.ofMillis(50)),
        Answer.stall());
    DeliveryClient client = server.client(b -> b.executor(oneThread));
    CompletableFuture<?> call =
        client
            .fetchAsync(HELLO)
            .thenRun(
                () -> {
                  CompletableFuture.allOf(client.fetchAsync(HELLO)).join();
                  CompletableFuture<?> last = CompletableFuture.allOf(client.fetchAsync(HELLO));
                  client.close();
                  last.join();
                });

    answer.countDown();

    assertThatThrownBy(() -> call.get(1, MINUTES)).hasMessageContaining("The client is closed");
  }

  @Test
  void oneCallbacksInterruptDoesNotReachTheNext() {
    server.answer(held(answer, Answer.note("hello")));
    DeliveryClient client = server.client(b -> b.maxConnections(8));
    List<CompletableFuture<Note>> calls =
        Stream.generate(() -> client.fetchAsync(HELLO)).limit(200).toList();
    List<Boolean> foundInterrupted = new CopyOnWriteArrayList<>();
    calls.forEach(
        call -> {
          var unused =
              call.thenRun(
                  () -> {
                    foundInterrupted.add(Thread.currentThread().isInterrupted());
                    unblock.join();
                    Thread.currentThread().interrupt();
                  });
        });
    answer.countDown();
    soon().until(() -> calls.stream().allMatch(CompletableFuture::isDone));

    unblock.complete(null);

    soon().until(() -> foundInterrupted.size() == 200);
    assertThat(foundInterrupted).containsOnly(false);
  }

  @Test
  void anExecutorThatRefusesLosesNoCallback() {
    oneThread.shutdown();
    server.answer(held(answer, Answer.note("hello")));
    CompletableFuture<String> title =
        server.client(b -> b.executor(oneThread)).fetchAsync(HELLO).thenApply(Note::title);
    answer.countDown();

    assertThat(title.join()).isEqualTo("hello");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void callbacksThatWaitForTheSameClientNeverDeadlock(boolean ownExecutor) {
    server.answer(held(answer, Answer.note("hello")));
    DeliveryClient client =
        server.client(
            b ->
                (ownExecutor ? b.executor(oneThread) : b)
                    .maxConnections(8)
                    .timeout(Duration.ofMinutes(2)));
    List<CompletableFuture<Note>> calls =
        Stream.generate(() -> nested(client, 3)).limit(ownExecutor ? 20 : 300).toList();
    answer.countDown();

    assertThat(calls).map(CompletableFuture::join).containsOnly(NOTE);
  }

  @Test
  void aBlockingCallNeedsNoWorkerEvenWithACache() {
    AtomicInteger stuck = new AtomicInteger();
    DeliveryListener listener =
        new DeliveryListener() {
          @Override
          public void onAttempt(Attempt attempt) {
            if (attempt.call().path().contains("stuck") && stuck.incrementAndGet() > 0) {
              unblock.join();
            }
          }
        };
    server.answer(held(answer, Answer.note("hello")));
    DeliveryClient client =
        server.client(b -> b.listener(listener).cache(DeliveryCache.builder().build()));
    var calls =
        IntStream.range(0, 130).mapToObj(n -> client.fetchAsync(Query.item("stuck" + n))).toList();
    answer.countDown();
    soon().until(() -> stuck.get() == 120);

    assertThat(client.fetch(HELLO)).isEqualTo(NOTE);
    assertThat(calls).noneMatch(CompletableFuture::isDone);
  }

  @Test
  void aListenerThatNeverReturnsCannotKeepItsCallFromEnding() {
    DeliveryListener stuck =
        new DeliveryListener() {
          @Override
          public void onAttempt(Attempt attempt) {
            unblock.join();
          }
        };
    server.answer(held(answer, Answer.note("hello")));
    CompletableFuture<Note> call =
        server.client(b -> b.listener(stuck).timeout(Duration.ofSeconds(1))).fetchAsync(HELLO);
    answer.countDown();

    assertThatThrownBy(call::join).hasCauseInstanceOf(DeliveryTimeoutException.class);
  }

  @Test
  @SuppressWarnings("unchecked") // A proxy has no type arguments.
  void whatAUsersRateLimiterThrowsOnARetryEndsTheCall() {
    AtomicInteger permits = new AtomicInteger();
    RateLimiter<Object> faulty =
        (RateLimiter<Object>)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {RateLimiter.class},
                (proxy, method, arguments) -> {
                  if (permits.incrementAndGet() == 2) {
                    throw new IllegalStateException("my bug");
                  }
                  return Duration.ZERO;
                });
    server.answer(Answer.status(503, ""), Answer.note("hello"));
    DeliveryClient client = server.client(b -> b.rateLimit(faulty));

    assertThatThrownBy(client.fetchAsync(HELLO)::join).hasRootCauseMessage("my bug");
    assertThat(client.fetch(HELLO)).isEqualTo(NOTE);
  }

  @Test
  void aUsersPolicyHearsOfAnEndThatTheDeadlineForced() {
    List<String> heard = new CopyOnWriteArrayList<>();
    RetryPolicy<Object> own =
        RetryPolicy.builder()
            .withDelay(Duration.ofHours(1))
            .onAbort(event -> heard.add("abort: " + event.getException().getMessage()))
            .onFailure(event -> heard.add("failure"))
            .build();
    server.answer(Answer.status(503, ""));

    assertThatThrownBy(() -> server.client(b -> b.retryPolicy(own)).fetch(HELLO))
        .hasMessageEndingWith("deadline]");

    assertThat(heard)
        .containsExactly("abort: HTTP 503 [stopped after 1 attempt: deadline]", "failure");
  }

  @Test
  void aRetryOnAWorkerLogsWithTheCallersMdc() {
    List<String> seen = new CopyOnWriteArrayList<>();
    DeliveryListener listener =
        new DeliveryListener() {
          @Override
          public void onWait(Wait wait) {
            seen.add(MDC.get("request"));
          }
        };
    DeliveryClient client =
        server.client(b -> b.listener(listener).cache(DeliveryCache.builder().build()));
    for (Query<Note> query : List.of(HELLO, HELLO.skipCache())) {
      server.answer(Answer.status(503, ""), Answer.note("hello"));
      MDC.put("request", "r" + seen.size());
      CompletableFuture<Note> call = client.fetchAsync(query);
      MDC.clear();
      call.join();
    }

    assertThat(seen).containsExactly("r0", "r1");
  }

  @Test
  void thirtyLargeZippedListingsAtOnceFitASmallHeap() throws Exception {
    Random random = new Random(1);
    List<String> items =
        IntStream.range(0, 2000)
            .mapToObj(
                n ->
                    Content.item(
                        "note",
                        "n" + n,
                        Content.text("title", Long.toHexString(random.nextLong()).repeat(200))))
            .toList();
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(zipped)) {
      out.write(Content.listing(items, false).getBytes(UTF_8));
    }
    server.answer(Answer.bytes(200, zipped.toByteArray(), "Content-Encoding: gzip"));

    assertThat(runInOwnJvm("large")).containsExactly("60000");
  }

  @Test
  void callsEndWhenNoFurtherThreadCanBeStarted() throws Exception {
    server.answer(
        Answer.note("hello"), Answer.status(503, ""), Answer.note("hello"), Answer.stall());

    assertThat(runInOwnJvm("threadless")).containsExactly("hello", "DEADLINE", "CLOSED");
  }

  private static CompletableFuture<?> walk(DeliveryClient client, int children, int depth) {
    return client
        .fetchAsync(HELLO)
        .thenRun(
            () ->
                CompletableFuture.allOf(
                        Stream.generate(() -> walk(client, children, depth - 1))
                            .limit(depth == 0 ? 0 : children)
                            .toArray(CompletableFuture<?>[]::new))
                    .join());
  }

  private static CompletableFuture<Note> nested(DeliveryClient client, int depth) {
    return client
        .fetchAsync(HELLO)
        .thenApply(note -> depth == 0 ? client.fetch(HELLO) : nested(client, depth - 1).join());
  }

  private List<String> runInOwnJvm(String scenario) throws Exception {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-XX:ActiveProcessorCount=2",
                "-cp",
                System.getProperty("java.class.path"),
                Child.class.getName(),
                scenario,
                server.url().toString())
            .redirectErrorStream(true)
            .start();
    return child.inputReader(UTF_8).lines().filter(line -> !line.contains("retrying in")).toList();
  }

  static final class Child {
    private Child() {}

    public static void main(String[] args) throws ReflectiveOperationException {
      DeliveryClientBuilder builder =
          DeliveryClient.builder().environmentId(Server.ENVIRONMENT).baseUrl(URI.create(args[1]));
      if (args[0].equals("large")) {
        DeliveryClient client =
            builder.timeout(Duration.ofMinutes(2)).attemptTimeout(Duration.ofMinutes(1)).build();
        var counts =
            Stream.generate(
                    () -> client.fetchAsync(Query.items()).thenApply(page -> page.items().size()))
                .limit(30)
                .toList();
        System.out.println(counts.stream().mapToInt(CompletableFuture::join).sum());
      } else {
        DeliveryClient client = builder.timeout(Duration.ofSeconds(5)).build();
        client.fetch(HELLO);
        refuseThreads(client);
        System.out.println(client.fetchAsync(HELLO).thenApply(Note::title).join());
        System.out.println(reasonOf(client.fetchAsync(HELLO)).join());
        CompletableFuture<StopReason> pending = reasonOf(client.fetchAsync(HELLO));
        client.close();
        System.out.println(pending.join());
      }
    }

    private static CompletableFuture<StopReason> reasonOf(CompletableFuture<Note> call) {
      return call.handle(
          (note, failure) -> ((DeliveryException) failure).stopReason().orElseThrow());
    }

    /**
     * The operating system's limit on threads does not bind root, so the pool is made to hit it.
     */
    private static void refuseThreads(DeliveryClient client) throws ReflectiveOperationException {
      ThreadPoolExecutor workers = (ThreadPoolExecutor) field(field(client, "threads"), "workers");
      workers.setKeepAliveTime(1, NANOSECONDS);
      workers.setThreadFactory(
          task -> {
            throw new OutOfMemoryError("unable to create native thread");
          });
    }

    private static Object field(Object owner, String name) throws ReflectiveOperationException {
      var field = owner.getClass().getDeclaredField(name);
      field.setAccessible(true);
      return field.get(owner);
    }
  }
}
