package dev.deliverysdk;

import static dev.deliverysdk.support.Answer.json;
import static dev.deliverysdk.support.Answer.note;
import static dev.deliverysdk.support.Answer.stall;
import static dev.deliverysdk.support.Answer.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assumptions.assumeThatCode;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.deliverysdk.query.DeliveryResponse;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.retry.DeliveryRetryPolicy;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Note;
import dev.deliverysdk.support.Server;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransportTest {
  private static final Query<Note> HELLO = Query.item("hello", Note.class);
  private static final Note NOTE = new Note("hello");

  @AutoClose private final Server server = new Server();

  @Test
  void aSmallPoolSurvivesFailuresAndCancels() {
    server.answer(
        Answer.depending(
            request ->
                switch (request.path().replaceAll(".*/", "")) {
                  case "n0" -> status(404, "");
                  case "n1" -> status(500, "");
                  case "n2" -> json("{\"item\":");
                  case "n3" -> stall();
                  default -> meeting(2);
                }));
    DeliveryClient client =
        server.client(
            b ->
                b.maxConnections(2)
                    .attemptTimeout(Duration.ofMinutes(1))
                    .retryPolicy(Server.quickRetries().maxRetries(1).build()));
    Random random = new Random(1);

    for (int i = 0; i < 200; i++) {
      CompletableFuture<?> call = client.fetchAsync(Query.item("n" + i % 4));
      if (i % 4 == 3) {
        LockSupport.parkNanos(random.nextInt(3_000_000));
        call.cancel(false);
      }
    }

    assertAllSucceed(client, 2);
  }

  @Test
  void fiftyCallsAreOnTheWireAtOnce() {
    server.answer(meeting(50));

    assertAllSucceed(server.client(), 50);
  }

  @Test
  void theDeadlineCoversWaitingForThePoolButTheAttemptTimeoutDoesNot() {
    server.answer(note("hello").after(Duration.ofMillis(100)));
    assertAllSucceed(
        server.client(
            b ->
                b.maxConnections(1)
                    .attemptTimeout(Duration.ofMillis(1200))
                    .retryPolicy(DeliveryRetryPolicy.none())),
        15);

    server.answer(stall());
    DeliveryClient client = server.client(b -> b.maxConnections(1).timeout(Duration.ofMillis(300)));
    for (CompletableFuture<Note> call :
        List.of(client.fetchAsync(HELLO), client.fetchAsync(HELLO))) {
      assertThatThrownBy(call::join).hasCauseInstanceOf(DeliveryTimeoutException.class);
    }
  }

  @Test
  void aBodyThatTricklesTimesOut() {
    server.answer(
        (request, socket) -> {
          socket
              .getOutputStream()
              .write("HTTP/1.1 200 OK\r\nContent-Length: 99999\r\n\r\n".getBytes(UTF_8));
          while (true) {
            socket.getOutputStream().write(' ');
            Thread.sleep(10);
          }
        });
    DeliveryClient client =
        server.client(
            b -> b.attemptTimeout(Duration.ofMillis(300)).retryPolicy(DeliveryRetryPolicy.none()));

    assertThatThrownBy(() -> client.fetch(HELLO))
        .isInstanceOf(DeliveryTimeoutException.class)
        .hasMessageContaining("attemptTimeout of 300 ms");
  }

  @Test
  void connectionsAreReusedButNotForEver() throws InterruptedException {
    DeliveryClient client = server.client(b -> b.maxConnections(1));
    Stream.generate(() -> HELLO).limit(10).forEach(client::fetch);
    assertThat(server.connectionsEver()).isEqualTo(1);

    DeliveryClient shortLived =
        server.client(b -> b.maxConnections(1).connectionLifetime(Duration.ofMillis(50)));
    shortLived.fetch(HELLO);
    Thread.sleep(100);
    shortLived.fetch(HELLO);
    await().until(() -> server.connectionsEver() >= 3 && server.connectionsOpen() == 2);
  }

  @Test
  void aConnectionThatTheServerClosedCostsNoAttempt() throws Exception {
    DeliveryClient client = server.client(b -> b.retryPolicy(DeliveryRetryPolicy.none()));
    client.fetch(HELLO);
    server.dropConnections();
    Thread.sleep(500);

    assertThat(client.fetch(HELLO.withResponse()).attempts()).isEqualTo(1);
  }

  @Test
  void aPoolOfDeadConnectionsCostsOneRetry() {
    Set<Socket> old = ConcurrentHashMap.newKeySet();
    Answer warm = meeting(20);
    server.answer((request, socket) -> old.add(socket) && warm.send(request, socket));
    DeliveryClient client = server.client();
    assertAllSucceed(client, 20);
    server.answer(
        (request, socket) ->
            (old.contains(socket) ? Answer.reset() : note("hello")).send(request, socket));

    assertThat(client.fetch(HELLO.withResponse()).attempts()).isEqualTo(2);
  }

  @Test
  void theClientOutlivesItsIoThread() throws InterruptedException {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    DeliveryClient client = server.client();
    client.fetch(HELLO);

    Thread io =
        threadsSince(before).stream()
            .filter(thread -> thread.getName().startsWith("requester-dispatch"))
            .findAny()
            .orElseThrow();
    io.interrupt();
    io.join();

    assertThat(client.fetch(HELLO)).isEqualTo(NOTE);
  }

  @Test
  void oneTimeoutLeavesTheOtherConnectionsAndGivesTheRetryANewOne() {
    Set<Socket> warm = ConcurrentHashMap.newKeySet();
    Answer meeting = meeting(20);
    server.answer((request, socket) -> warm.add(socket) && meeting.send(request, socket));
    DeliveryClient client =
        server.client(
            b -> b.attemptTimeout(Duration.ofSeconds(4)).retryPolicy(DeliveryRetryPolicy.none()));
    assertAllSucceed(client, 20);
    server.answer((request, socket) -> socket.getInputStream().read() >= 0);

    assertThatThrownBy(() -> client.fetch(HELLO)).isInstanceOf(DeliveryTimeoutException.class);

    await().until(() -> server.connectionsEver() == 21 && server.connectionsOpen() == 20);
    assertThat(warm).filteredOn(Socket::isClosed).hasSize(1);
  }

  @Test
  void aPoolThatDiedSilentlyCostsEachCallOfABurstOneAttempt() {
    Set<Socket> old = ConcurrentHashMap.newKeySet();
    Answer warm = meeting(40);
    server.answer((request, socket) -> old.add(socket) && warm.send(request, socket));
    DeliveryClient client = server.client(b -> b.attemptTimeout(Duration.ofSeconds(4)));
    assertAllSucceed(client, 40);
    server.answer(
        (request, socket) ->
            old.contains(socket)
                ? socket.getInputStream().read() >= 0
                : note("hello").after(Duration.ofMillis(300)).send(request, socket));

    var calls = Stream.generate(() -> client.fetchAsync(HELLO.withResponse())).limit(10).toList();

    assertThat(calls).extracting(call -> call.join().attempts()).containsOnly(2);
  }

  @Test
  void aServerThatClosesEachConnectionCostsNoAttempt() {
    server.answer(
        (request, socket) ->
            !json(Content.single(Content.note("hello")), "Connection: close")
                .send(request, socket));

    assertAllSucceed(server.client(), 50);
  }

  @Test
  void aServerThatHangsUpAtOnceIsNotHammered() throws IOException {
    try (ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      AtomicInteger accepted = new AtomicInteger();
      Callable<?> hangUp =
          () -> {
            while (true) {
              listener.accept().close();
              accepted.incrementAndGet();
            }
          };
      new Thread(new FutureTask<>(hangUp), "test-server").start();
      URI url = URI.create("http://127.0.0.1:" + listener.getLocalPort());
      DeliveryClient client =
          server.client(b -> b.baseUrl(url).retryPolicy(DeliveryRetryPolicy.none()));

      assertThatThrownBy(() -> client.fetch(HELLO)).isInstanceOf(DeliveryTransportException.class);
      assertThat(accepted).hasValueLessThanOrEqualTo(3);
    }
  }

  @Test
  void anAddressThatDropsPacketsGivesWayToTheNext(@TempDir Path folder) throws Exception {
    Path hosts = folder.resolve("hosts");
    Files.writeString(hosts, "127.0.0.2 api.test\n127.0.0.1 api.test\n");
    int port = server.url().getPort();
    InetSocketAddress first = new InetSocketAddress("127.0.0.2", port);
    List<SocketChannel> backlog = new ArrayList<>();
    try (ServerSocket full = new ServerSocket()) {
      assumeThatCode(() -> full.bind(first, 1)).doesNotThrowAnyException();
      for (int i = 0; i < 8; i++) {
        SocketChannel filler = SocketChannel.open();
        backlog.add(filler);
        filler.configureBlocking(false);
        filler.connect(first);
      }

      Process child =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-Djdk.net.hosts.file=" + hosts,
                  "-cp",
                  System.getProperty("java.class.path"),
                  OneAttempt.class.getName(),
                  "http://api.test:" + port)
              .redirectErrorStream(true)
              .start();

      assertThat(child.inputReader(UTF_8).lines()).endsWith("hello");
    } finally {
      for (SocketChannel filler : backlog) {
        filler.close();
      }
    }
  }

  static final class OneAttempt {
    private OneAttempt() {}

    public static void main(String[] args) {
      try (DeliveryClient client =
          DeliveryClient.builder()
              .environmentId(Server.ENVIRONMENT)
              .baseUrl(URI.create(args[0]))
              .attemptTimeout(Duration.ofSeconds(25))
              .retryPolicy(DeliveryRetryPolicy.none())
              .build()) {
        System.out.println(client.fetch(Query.item("hello", Note.class)).title());
      }
    }
  }

  @Test
  void anIdleClientHasAtMostTwoThreads() {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    for (int i = 0; i < 300; i++) {
      server.client().fetch(HELLO);
    }

    await().atMost(Duration.ofMinutes(1)).until(() -> threadsSince(before).size() <= 600);
  }

  @Test
  void readsGzipAndRetriesItWhenCutShort() throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(zipped)) {
      out.write(Content.single(Content.note("žluťoučký")).getBytes(UTF_8));
    }
    server.answer(
        Answer.bytes(
            200, Arrays.copyOf(zipped.toByteArray(), zipped.size() - 4), "Content-Encoding: gzip"),
        Answer.bytes(200, zipped.toByteArray(), "Content-Encoding: gzip"));

    DeliveryResponse<Note> response = server.client().fetch(HELLO.withResponse());

    assertThat(response.value()).isEqualTo(new Note("žluťoučký"));
    assertThat(response.attempts()).isEqualTo(2);
    assertThat(server.lastRequest().headers()).containsEntry("accept-encoding", "gzip");
  }

  @Test
  void aRedirectIsNotFollowed() throws IOException {
    try (Server other = new Server()) {
      server.answer(status(302, "", "Location: " + other.url() + "/items/hello"));

      assertThatThrownBy(() -> server.client(b -> b.secureApiKey("key")).fetch(HELLO))
          .hasMessageStartingWith("HTTP 302");
      assertThat(other.connectionsEver()).isZero();
    }
  }

  @Test
  void callbacksThatBlockOrThrowHurtNoOtherCall() {
    CompletableFuture<Void> release = new CompletableFuture<>();
    server.answer(note("hello").after(Duration.ofMillis(50)));
    DeliveryClient client =
        server.client(
            b ->
                b.listener(
                    new DeliveryListener() {
                      @Override
                      public void onAttempt(Attempt attempt) {
                        if (attempt.call().path().endsWith("blocked")) {
                          release.join();
                        }
                        throw new AssertionError("a listener's bug");
                      }
                    }));
    try {
      for (int i = 0; i < 20; i++) {
        var unusedListener = client.fetchAsync(Query.item("blocked"));
        var unusedBlocking =
            client
                .fetchAsync(HELLO)
                .thenRunAsync(release::join, task -> runUnlessOnTestThread(task));
        var unusedThrowing =
            client
                .fetchAsync(HELLO)
                .thenRun(
                    () -> {
                      throw new AssertionError("a callback's bug");
                    });
      }

      assertAllSucceed(client, 20);
    } finally {
      release.complete(null);
    }
  }

  @Test
  void aCallbackCanUseAndCloseItsOwnClient() {
    server.answer(note("hello").after(Duration.ofMillis(50)));
    DeliveryClient client = server.client(b -> b.maxConnections(1));

    Note nested =
        client
            .fetchAsync(HELLO)
            .thenApply(
                first ->
                    client
                        .fetchAsync(HELLO)
                        .thenApply(
                            second -> {
                              try (client) {
                                return client.fetch(HELLO);
                              }
                            })
                        .join())
            .join();

    assertThat(nested).isEqualTo(NOTE);
  }

  @Test
  void worksFromVirtualThreads() throws Exception {
    assumeTrue(Runtime.version().feature() >= 21, "Virtual threads need JDK 21");
    ExecutorService virtual =
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    server.answer(meeting(100));
    DeliveryClient client = server.client();

    for (Future<Note> call :
        virtual.invokeAll(Collections.<Callable<Note>>nCopies(100, () -> client.fetch(HELLO)))) {
      assertThat(call.get()).isEqualTo(NOTE);
    }
    virtual.shutdown();
  }

  @Test
  void closeLeavesNoThreadOrSocketAndNoneKeepsTheJvmAlive() {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    DeliveryClient client = server.client();
    assertAllSucceed(client, 20);
    assertThat(threadsSince(before)).isNotEmpty().allMatch(Thread::isDaemon);

    client.close();

    await().until(() -> threadsSince(before).isEmpty() && server.connectionsOpen() == 0);
  }

  private final CountDownLatch arrivals = new CountDownLatch(1);
  private final AtomicInteger arrived = new AtomicInteger();
  private final Thread testThread = Thread.currentThread();

  /** Holds each request until this many have arrived. */
  private Answer meeting(int count) {
    return (request, socket) -> {
      if (arrived.incrementAndGet() >= count) {
        arrivals.countDown();
      }
      arrivals.await();
      return note("hello").send(request, socket);
    };
  }

  private void runUnlessOnTestThread(Runnable task) {
    if (Thread.currentThread() != testThread) {
      task.run();
    }
  }

  private static List<Thread> threadsSince(Set<Thread> before) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> !before.contains(thread))
        .filter(thread -> !thread.getName().matches("test-server|awaitility.*|junit.*"))
        .toList();
  }

  private static void assertAllSucceed(DeliveryClient client, int count) {
    assertThat(Stream.generate(() -> client.fetchAsync(HELLO.withResponse())).limit(count).toList())
        .extracting(CompletableFuture::join)
        .allSatisfy(
            response ->
                assertThat(List.of(response.value(), response.attempts()))
                    .containsExactly(NOTE, 1));
  }
}
