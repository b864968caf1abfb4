package dev.deliverysdk.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.deliverysdk.cache.store.SharedStore;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One connection, and the {@link Scripts} as methods. */
final class Session {
  static final String NO_POSITION = "0";

  private static final Logger LOG = LoggerFactory.getLogger("dev.deliverysdk.redis");

  /** Raise it only if old and new instances can no longer work side by side. */
  private static final String FORMAT = "v1";

  private final StatefulRedisConnection<byte[], byte[]> connection;
  private final String prefix;
  private final byte[] journal;
  private final AtomicBoolean refusalLogged = new AtomicBoolean();

  /** What others have invalidated, and where the journal now ends. */
  record News(String position, List<String> tags) {}

  private Session(StatefulRedisConnection<byte[], byte[]> connection, String keyPrefix) {
    this.connection = connection;
    this.prefix = keyPrefix + ":" + FORMAT + ":";
    this.journal = bytes(prefix + "journal");
  }

  static Session connect(RedisClient client, RedisURI uri, String keyPrefix, Duration patience)
      throws ExecutionException, TimeoutException, InterruptedException {
    CompletableFuture<Session> session =
        client
            .connectAsync(ByteArrayCodec.INSTANCE, uri)
            .thenApply(connection -> new Session(connection, keyPrefix))
            .toCompletableFuture();
    try {
      return session.get(patience.toMillis(), MILLISECONDS);
    } catch (TimeoutException e) {
      var unused = session.thenAccept(Session::close);
      throw e;
    }
  }

  CompletableFuture<News> sync(String position, Collection<String> invalidated) {
    byte[][] arguments =
        Stream.concat(Stream.of(position), invalidated.stream())
            .map(Session::bytes)
            .toArray(byte[][]::new);
    return run(Scripts.SYNC, new byte[][] {journal}, arguments)
        .thenApply(
            reply ->
                new News(text(reply.get(0)), reply.stream().skip(1).map(Session::text).toList()));
  }

  CompletableFuture<SharedStore.Slot> lookUp(String key) {
    byte[] replyKey = bytes(prefix + "reply:" + key);
    return run(Scripts.LOOK_UP, new byte[][] {journal, replyKey})
        .thenApply(reply -> new RedisSlot(replyKey, reply));
  }

  void close() {
    var unused = connection.closeAsync();
  }

  private CompletableFuture<List<Object>> run(String script, byte[][] keys, byte[]... arguments) {
    return connection
        .async()
        .<List<Object>>eval(script, ScriptOutputType.MULTI, keys, arguments)
        .toCompletableFuture();
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  private static String text(Object bytes) {
    return new String((byte[]) bytes, UTF_8);
  }

  private final class RedisSlot implements SharedStore.Slot {
    private final byte[] key;
    private final byte[] position;
    private final Optional<SharedStore.Value> value;

    RedisSlot(byte[] key, List<Object> reply) {
      this.key = key;
      this.position = (byte[]) reply.get(0);
      this.value =
          reply.size() == 1
              ? Optional.empty()
              : Optional.of(
                  new SharedStore.Value(
                      ByteBuffer.wrap((byte[]) reply.get(1)),
                      Duration.ofMillis((Long) reply.get(2))));
    }

    @Override
    public Optional<SharedStore.Value> value() {
      return value;
    }

    @Override
    public void fill(SharedStore.Value fetched, Collection<String> tags) {
      byte[] content = new byte[fetched.bytes().remaining()];
      fetched.bytes().get(content);
      byte[] millis = bytes(Long.toString(fetched.lifetime().toMillis()));
      var unused =
          run(
                  Scripts.FILL,
                  new byte[][] {key},
                  position,
                  bytes(String.join("\n", tags)),
                  content,
                  millis)
              .whenComplete(
                  (reply, failure) -> {
                    if (failure != null && connection.isOpen() && !refusalLogged.getAndSet(true)) {
                      LOG.warn("Redis refused to store a response: {}", failure.getMessage());
                    }
                  });
    }
  }
}
