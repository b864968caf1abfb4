package dev.deliverysdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Http2Server;
import dev.deliverysdk.support.Http2Server.Peer;
import dev.deliverysdk.support.Http2Server.Stream;
import dev.deliverysdk.support.Note;
import dev.deliverysdk.support.Server;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.hc.core5.http2.H2Error;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class Http2Test {
  private static final Query<Note> HELLO = Query.item("hello", Note.class);
  private static final Query<Note> BAD = Query.item("bad", Note.class);
  private static final Note NOTE = new Note("hello");

  @AutoClose private final Http2Server server = new Http2Server();

  @Test
  void aColdBurstSharesOneConnection() throws IOException {
    List<CompletableFuture<Note>> calls = hold(server.client(), 100);

    replyToAll(calls);
    assertThat(server.connections).hasSize(1);
  }

  @Test
  void callsPastTheServersStreamLimitGetAnotherConnection() throws IOException {
    server.streamLimit = 10;
    List<CompletableFuture<Note>> calls = hold(server.client(), 25);

    replyToAll(calls);
    assertThat(server.streams).allMatch(stream -> stream.id() < 20);
    assertThat(server.connections).hasSize(3);
  }

  enum Fault {
    RESET("Stream reset", stream -> stream.reset(H2Error.INTERNAL_ERROR)),
    DECLARED_TOO_LARGE("maxResponseBytes", stream -> stream.head("content-length", "999999")),
    TOO_LARGE(
        "maxResponseBytes",
        stream -> {
          stream.head();
          stream.data(new byte[200_000], false);
        }),
    TOO_LARGE_IN_ITS_LAST_FRAME(
        "maxResponseBytes",
        stream -> {
          stream.head();
          stream.data(new byte[10_001], true);
        }),
    LARGE_HEADERS("headers are past the limit", stream -> stream.head("x", "x".repeat(40_000))),
    CUT_SHORT(
        "The body ended after 1 of 2 bytes",
        stream -> {
          stream.head("content-length", "2");
          stream.data(new byte[1], true);
        });

    final String message;

    @SuppressWarnings("ImmutableEnumChecker")
    final Http2Server.Script script;

    Fault(String message, Http2Server.Script script) {
      this.message = message;
      this.script = script;
    }
  }

  @ParameterizedTest
  @EnumSource
  void aBadReplyCostsOnlyItsOwnCall(Fault fault) throws IOException {
    DeliveryClient client = server.client(b -> b.maxResponseBytes(10_000));
    List<CompletableFuture<Note>> others = hold(client, 5);
    server.answer(fault.script);

    assertThatThrownBy(() -> client.fetch(BAD))
        .isInstanceOfSatisfying(
            DeliveryTransportException.class,
            failure ->
                assertThat(failure.isTransient())
                    .isEqualTo(fault == Fault.RESET || fault == Fault.CUT_SHORT))
        .hasMessageContaining(fault.message);

    replyToAll(others);
    assertStillOnOneConnection(client);
  }

  @Test
  void aCancelCostsOnlyItsOwnCallEvenIfItsReplyComesMuchLater() throws Exception {
    DeliveryClient client = server.client();
    List<CompletableFuture<Note>> others = hold(client, 5);
    CompletableFuture<Note> cancelled = client.fetchAsync(BAD);
    await(() -> server.streams.size() == 6);

    cancelled.cancel(false);
    Stream late = server.streams.get(5);
    late.head();
    // Had the stream been reset, HttpCore would forget it after a second, on its next write.
    Thread.sleep(1200);
    assertStillOnOneConnection(client);
    late.data(Stream.BODY, true);

    for (Stream stream : server.streams.subList(0, 5)) {
      stream.reply();
    }
    assertThat(others).extracting(CompletableFuture::join).containsOnly(NOTE);
  }

  @Test
  void aSlowReplyTimesOutAloneAndIsNotSentAgain() {
    server.answer(
        stream -> {
          if (!stream.isFor("bad")) {
            stream.reply();
          }
        });
    DeliveryClient client = server.client(b -> b.attemptTimeout(Duration.ofSeconds(5)));

    assertThatThrownBy(() -> client.fetch(BAD)).isInstanceOf(DeliveryTimeoutException.class);

    assertThat(server.streams).hasSize(1);
    assertStillOnOneConnection(client);
  }

  @Test
  void abandonedStreamsDoNotPileUp() {
    DeliveryClient client = server.client();
    for (int round = 0; round < 5; round++) {
      hold(client, 40).forEach(call -> call.cancel(false));
      await(() -> server.streams.stream().allMatch(stream -> stream.peer().closed));
    }

    server.answer(Stream::reply);
    assertThat(client.fetch(HELLO)).isEqualTo(NOTE);
  }

  @Test
  void streamsThatAGoAwayTurnsAwayCostNoAttemptAndWaitForNobody() throws IOException {
    List<CompletableFuture<Note>> calls = hold(server.client(), 10);
    server.answer(Stream::reply);

    server.connections.get(0).goAway(3, H2Error.NO_ERROR);
    await(() -> calls.stream().filter(CompletableFuture::isDone).count() == 8);
    server.streams.get(0).reply();
    server.streams.get(1).reply();

    assertThat(calls).extracting(CompletableFuture::join).containsOnly(NOTE);
    assertThat(server.streams).hasSize(18);
    await(() -> server.connections.get(0).closed);
  }

  @Test
  void aSecondGoAwayMayTurnMoreAway() throws IOException {
    List<CompletableFuture<Note>> calls = hold(server.client(), 2);
    server.answer(Stream::reply);

    server.connections.get(0).goAway(Integer.MAX_VALUE, H2Error.NO_ERROR);
    server.connections.get(0).goAway(1, H2Error.NO_ERROR);

    await(() -> server.streams.size() == 3);
    server.streams.get(0).reply();
    assertThat(calls).extracting(CompletableFuture::join).containsOnly(NOTE);
  }

  @Test
  void aGoAwayWithAnErrorFailsOnlyWhatTheServerTook() throws IOException {
    List<CompletableFuture<Note>> calls = hold(server.client(), 10);
    server.answer(Stream::reply);

    server.connections.get(0).goAway(3, H2Error.INTERNAL_ERROR);

    await(() -> calls.stream().allMatch(CompletableFuture::isDone));
    assertThat(calls).filteredOn(CompletableFuture::isCompletedExceptionally).hasSize(2);
  }

  /** This is what nginx does after {@code keepalive_requests}. */
  @Test
  void aServerThatTakesFiveRequestsPerConnectionServesABurst() {
    server.answer(
        stream -> {
          if (stream.id() == 9) {
            stream.peer().goAway(9, H2Error.NO_ERROR);
          }
          if (stream.id() <= 9) {
            stream.reply();
          }
        });

    assertThat(start(server.client(), 50)).extracting(CompletableFuture::join).containsOnly(NOTE);
  }

  @Test
  void aRefusedStreamCostsNoAttempt() {
    server.answer(
        stream -> {
          server.answer(Stream::reply);
          stream.reset(H2Error.REFUSED_STREAM);
        });

    assertThat(server.client().fetch(HELLO)).isEqualTo(NOTE);
  }

  @Test
  void aServerThatTakesNothingIsNotHammered() {
    server.answer(stream -> stream.peer().goAway(0, H2Error.NO_ERROR));

    assertThatThrownBy(() -> server.client().fetch(HELLO))
        .isInstanceOf(DeliveryTransportException.class);
    assertThat(server.connections).hasSize(3);
  }

  @Test
  void norIsOneThatDrainsEachConnectionAndRefusesItsRequest() {
    server.answer(
        stream -> {
          stream.peer().goAway(stream.id(), H2Error.NO_ERROR);
          stream.reset(H2Error.REFUSED_STREAM);
        });

    assertThatThrownBy(() -> server.client().fetch(HELLO)).hasMessageContaining("refused");
    assertThat(server.connections).hasSize(3);
  }

  @Test
  void norIsOneThatDrainsEachConnectionAtOnce() {
    server.greeting = peer -> peer.goAway(Integer.MAX_VALUE, H2Error.NO_ERROR);
    server.answer(stream -> stream.peer().hangUp());

    assertThatThrownBy(() -> server.client().fetch(HELLO))
        .isInstanceOf(DeliveryTransportException.class);
    assertThat(server.connections).hasSizeLessThanOrEqualTo(3);
  }

  @Test
  void severalConnectionsThatDiedTogetherAreReplacedWithinOneAttempt() throws IOException {
    server.streamLimit = 20;
    DeliveryClient client = server.client(b -> b.attemptTimeout(Duration.ofSeconds(10)));
    replyToAll(hold(client, 70));
    server.answer(Stream::reply);
    server.connections.forEach(peer -> peer.dead = true);

    assertThat(client.fetch(HELLO)).isEqualTo(NOTE);
    assertThat(server.connections).hasSize(5);
  }

  @Test
  void aHangUpAfterTheRequestCostsAnAttempt() {
    server.answer(stream -> stream.peer().hangUp());

    assertThatThrownBy(() -> server.client().fetch(HELLO))
        .isInstanceOf(DeliveryTransportException.class);
    assertThat(server.streams).hasSize(1);
  }

  @Test
  void aConnectionThatDiedSilentlyIsReplacedWithinTheAttempt() {
    DeliveryClient client = server.client(b -> b.attemptTimeout(Duration.ofSeconds(10)));
    client.fetch(HELLO);
    Peer first = server.connections.get(0);
    first.dead = true;

    assertThat(start(client, 5)).extracting(CompletableFuture::join).containsOnly(NOTE);
    await(() -> first.closed);
  }

  @Test
  void anAgedConnectionServesUntilItsSuccessorIsReady() {
    DeliveryClient client = server.client(b -> b.connectionLifetime(Duration.ofMillis(500)));
    client.fetch(HELLO);
    server.stallsHandshakes = true;
    int before = server.connections.size();
    await(() -> server.connections.size() > before);

    assertThat(start(client, 5)).extracting(CompletableFuture::join).containsOnly(NOTE);
  }

  @Test
  void aQuietClientKeepsALiveConnection() throws IOException {
    DeliveryClient client = server.client(b -> b.connectionLifetime(Duration.ofMillis(500)));
    client.fetch(HELLO);
    await(() -> server.connections.get(0).closed && server.connections.size() > 1);

    int before = server.connections.size();
    server.connections.get(before - 1).hangUp();

    await(() -> server.connections.size() > before);
    assertThat(server.streams).hasSize(1);
  }

  @Test
  void aHandshakeThatStallsDoesNotHoldUpTheRetries() {
    server.stallsHandshakes = true;
    CompletableFuture<Note> call =
        server
            .client(
                b ->
                    b.attemptTimeout(Duration.ofSeconds(1))
                        .retryPolicy(Server.quickRetries().maxRetries(100).build()))
            .fetchAsync(HELLO);
    await(() -> !server.connections.isEmpty());
    server.stallsHandshakes = false;

    assertThat(call.join()).isEqualTo(NOTE);
  }

  @Test
  void syncInitSaysThatItsBodyIsEmpty() {
    server.answer(stream -> {});
    var unused = server.client().fetchAsync(Query.syncInit());

    await(() -> server.streams.size() == 1);
    assertThat(server.streams.get(0).headers())
        .containsEntry(":method", "POST")
        .containsEntry("content-length", "0");
  }

  @Test
  void theJvmsTlsSettingsHold() {
    server.client().fetch(HELLO);
    System.setProperty("https.protocols", "TLSv1.2");
    try {
      server.client().fetch(HELLO);
    } finally {
      System.clearProperty("https.protocols");
    }

    assertThat(server.connections)
        .extracting(Peer::tlsVersion)
        .containsExactly("TLSv1.3", "TLSv1.2");
  }

  @Test
  void closeEndsCallsAndConnections() {
    DeliveryClient client = server.client();
    List<CompletableFuture<Note>> calls = hold(client, 5);

    client.close();

    await(() -> calls.stream().allMatch(CompletableFuture::isCompletedExceptionally));
    await(() -> server.connections.get(0).closed);
  }

  @Test
  void connectionsForABurstPastTheStreamLimitOpenTogether() {
    server.streamLimit = 2;
    DeliveryClient client = server.client();
    client.fetch(HELLO);
    server.answer(stream -> {});
    server.stallsHandshakes = true;

    assertThat(start(client, 10)).hasSize(10);

    await(() -> server.connections.size() >= 5);
  }

  /** Starts calls, and returns when the server has them all and has answered none. */
  private List<CompletableFuture<Note>> hold(DeliveryClient client, int count) {
    int before = server.streams.size();
    server.answer(stream -> {});
    List<CompletableFuture<Note>> calls = start(client, count);
    await(() -> server.streams.size() == before + count);
    return calls;
  }

  private void replyToAll(List<CompletableFuture<Note>> calls) throws IOException {
    for (Stream stream : server.streams) {
      if (stream.isFor("hello")) {
        stream.reply();
      }
    }
    assertThat(calls).extracting(CompletableFuture::join).containsOnly(NOTE);
  }

  private void assertStillOnOneConnection(DeliveryClient client) {
    server.answer(Stream::reply);
    assertThat(client.fetch(HELLO)).isEqualTo(NOTE);
    assertThat(server.connections).hasSize(1);
  }

  private static List<CompletableFuture<Note>> start(DeliveryClient client, int count) {
    return IntStream.range(0, count).mapToObj(i -> client.fetchAsync(HELLO)).toList();
  }

  private static void await(Callable<Boolean> condition) {
    Awaitility.await()
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofMinutes(1))
        .until(condition);
  }
}
