package dev.deliverysdk.internal.http;

import static java.util.Objects.requireNonNullElse;

import dev.deliverysdk.internal.wire.Body;
import dev.deliverysdk.internal.wire.Pair;
import dev.deliverysdk.internal.wire.PastLimitException;
import dev.deliverysdk.internal.wire.Reply;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.apache.hc.core5.concurrent.FutureCallback;
import org.apache.hc.core5.http.EntityDetails;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.HttpVersion;
import org.apache.hc.core5.http.nio.AsyncResponseConsumer;
import org.apache.hc.core5.http.nio.CapacityChannel;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;

/** Collects a reply on the I/O thread, which does no more than copy bytes. */
final class ReplyConsumer implements AsyncResponseConsumer<Reply> {
  private static final int FIRST_CHUNK_BYTES = 8 * 1024;

  /** Small enough for the garbage collector to treat as an ordinary object. */
  private static final int MAX_CHUNK_BYTES = 256 * 1024;

  private final Memory memory;
  private final List<ByteBuffer> chunks = new ArrayList<>();
  private long declaredBytes = -1;
  private long receivedBytes;
  private Runnable onEnd = () -> {};

  /** In HTTP/2, HttpClient loses what is thrown at a stream's last frame, so this tells it. */
  private Consumer<IOException> onFailure = unused -> {};

  // Guarded by this, as any thread may end the attempt.
  private long bytesTaken;
  private boolean released;

  ReplyConsumer(Memory memory) {
    this.memory = memory;
  }

  @Override
  public void consumeResponse(
      HttpResponse response,
      @Nullable EntityDetails entity,
      HttpContext context,
      FutureCallback<Reply> callback)
      throws IOException {
    List<Pair> headers = new ArrayList<>();
    for (Header header : response.getHeaders()) {
      headers.add(
          new Pair(
              header.getName().toLowerCase(Locale.ROOT),
              requireNonNullElse(header.getValue(), "")));
    }
    declaredBytes = entity == null ? 0 : declaredLength(response, entity);
    boolean gzip = entity != null && "gzip".equalsIgnoreCase(entity.getContentEncoding());
    boolean knownWhole =
        declaredBytes >= 0
            || response.containsHeader("transfer-encoding")
            || HttpVersion.HTTP_2.equals(response.getVersion());
    onFailure = callback::failed;
    onEnd =
        () ->
            callback.completed(
                new Reply(
                    response.getCode(),
                    List.copyOf(headers),
                    new Body(chunks, gzip, knownWhole, memory.perReply())));
    requireWithinLimit(declaredBytes);
    if (entity == null) {
      onEnd.run();
    }
  }

  @Override
  public void consume(ByteBuffer source) throws IOException {
    try {
      copy(source);
    } catch (IOException refusal) {
      onFailure.accept(refusal);
      throw refusal;
    }
  }

  private void copy(ByteBuffer source) throws IOException {
    requireWithinLimit(receivedBytes + source.remaining());
    while (source.hasRemaining()) {
      ByteBuffer chunk = chunkWithRoom();
      int count = Math.min(chunk.remaining(), source.remaining());
      source.get(chunk.array(), chunk.arrayOffset() + chunk.position(), count);
      chunk.position(chunk.position() + count);
      receivedBytes += count;
    }
  }

  @Override
  public void streamEnd(@Nullable List<? extends Header> trailers) {
    // In HTTP/2 nothing else compares the two.
    if (receivedBytes < declaredBytes) {
      onFailure.accept(
          new EOFException(
              "The body ended after " + receivedBytes + " of " + declaredBytes + " bytes"));
    } else {
      onEnd.run();
    }
  }

  @Override
  public void updateCapacity(CapacityChannel channel) throws IOException {
    channel.update(Integer.MAX_VALUE);
  }

  @Override
  public void informationResponse(HttpResponse response, HttpContext context) {}

  @Override
  public void failed(Exception cause) {}

  @Override
  public synchronized void releaseResources() {
    released = true;
    memory.giveBack(bytesTaken);
    bytesTaken = 0;
  }

  private synchronized void take(int bytes) throws IOException {
    if (released) {
      throw new InterruptedIOException();
    }
    memory.take(bytes);
    bytesTaken += bytes;
  }

  /** In HTTP/2, HttpClient calls every length unknown, whatever the header says. */
  private static long declaredLength(HttpResponse response, EntityDetails entity)
      throws IOException {
    Header length = response.getFirstHeader("content-length");
    if (length == null || !HttpVersion.HTTP_2.equals(response.getVersion())) {
      return entity.getContentLength();
    }
    try {
      return Long.parseLong(length.getValue());
    } catch (NumberFormatException e) {
      throw new IOException("The content-length is no number");
    }
  }

  private ByteBuffer chunkWithRoom() throws IOException {
    if (chunks.isEmpty() || !chunks.get(chunks.size() - 1).hasRemaining()) {
      long expected =
          declaredBytes > receivedBytes
              ? declaredBytes - receivedBytes
              : Math.max(FIRST_CHUNK_BYTES, receivedBytes);
      int size =
          (int) Math.min(Math.min(expected, MAX_CHUNK_BYTES), memory.perReply() - receivedBytes);
      take(size);
      chunks.add(ByteBuffer.allocate(size));
    }
    return chunks.get(chunks.size() - 1);
  }

  private void requireWithinLimit(long bytes) throws IOException {
    if (bytes > memory.perReply()) {
      throw PastLimitException.body(memory.perReply());
    }
  }
}
