package dev.deliverysdk.internal.http;

import static java.util.Objects.requireNonNullElse;

import dev.deliverysdk.internal.wire.Body;
import dev.deliverysdk.internal.wire.Pair;
import dev.deliverysdk.internal.wire.PastLimitException;
import dev.deliverysdk.internal.wire.Reply;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.hc.core5.http.EntityDetails;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.HttpVersion;
import org.jspecify.annotations.Nullable;

/** Collects a reply on the I/O thread, which does no more than copy bytes. */
final class ReplyBuffer {
  static final int MAX_HEADER_BYTES = 32 * 1024;

  private static final int FIRST_CHUNK_BYTES = 8 * 1024;

  /** Small enough for the garbage collector to treat as an ordinary object. */
  private static final int MAX_CHUNK_BYTES = 256 * 1024;

  private final int status;
  private final List<Pair> headers = new ArrayList<>();
  private final boolean gzip;
  private final boolean knownWhole;
  private final long declaredBytes;
  private final long maxBytes;
  private final List<ByteBuffer> chunks = new ArrayList<>();
  private long receivedBytes;

  ReplyBuffer(HttpResponse response, @Nullable EntityDetails entity, long maxBytes)
      throws IOException {
    int headerBytes = 0;
    for (Header header : response.getHeaders()) {
      String value = requireNonNullElse(header.getValue(), "");
      headers.add(new Pair(header.getName().toLowerCase(Locale.ROOT), value));
      headerBytes += header.getName().length() + value.length();
    }
    if (headerBytes > MAX_HEADER_BYTES) {
      throw PastLimitException.headers();
    }
    boolean http2 = HttpVersion.HTTP_2.equals(response.getVersion());
    this.status = response.getCode();
    this.maxBytes = maxBytes;
    this.gzip = entity != null && "gzip".equalsIgnoreCase(entity.getContentEncoding());
    this.declaredBytes =
        entity == null ? 0 : http2 ? contentLength(response) : entity.getContentLength();
    this.knownWhole = declaredBytes >= 0 || http2 || response.containsHeader("transfer-encoding");
    requireWithinLimit(declaredBytes);
  }

  void append(ByteBuffer source) throws PastLimitException {
    requireWithinLimit(receivedBytes + source.remaining());
    while (source.hasRemaining()) {
      ByteBuffer chunk = chunkWithRoom();
      int count = Math.min(chunk.remaining(), source.remaining());
      source.get(chunk.array(), chunk.arrayOffset() + chunk.position(), count);
      chunk.position(chunk.position() + count);
      receivedBytes += count;
    }
  }

  Reply toReply() throws EOFException {
    // In HTTP/2 nothing else compares the two.
    if (receivedBytes < declaredBytes) {
      throw new EOFException(
          "The body ended after " + receivedBytes + " of " + declaredBytes + " bytes");
    }
    return new Reply(status, List.copyOf(headers), new Body(chunks, gzip, knownWhole, maxBytes));
  }

  /** In HTTP/2, HttpCore calls every length unknown, whatever the header says. */
  private static long contentLength(HttpResponse response) throws IOException {
    Header length = response.getFirstHeader("content-length");
    try {
      return length == null ? -1 : Long.parseLong(length.getValue());
    } catch (NumberFormatException e) {
      throw new IOException("The content-length is no number");
    }
  }

  private ByteBuffer chunkWithRoom() {
    if (chunks.isEmpty() || !chunks.get(chunks.size() - 1).hasRemaining()) {
      long expected =
          declaredBytes > receivedBytes
              ? declaredBytes - receivedBytes
              : Math.max(FIRST_CHUNK_BYTES, receivedBytes);
      chunks.add(ByteBuffer.allocate((int) Math.min(expected, MAX_CHUNK_BYTES)));
    }
    return chunks.get(chunks.size() - 1);
  }

  private void requireWithinLimit(long bytes) throws PastLimitException {
    if (bytes > maxBytes) {
      throw PastLimitException.body(maxBytes);
    }
  }
}
