package dev.deliverysdk.internal.wire;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPInputStream;

/**
 * A body as received. It stays in chunks, zipped if it came zipped, so that it is never copied and
 * a large one needs no large array.
 */
public final class Body {
  private static final int UNZIP_BUFFER_BYTES = 16 * 1024;

  /** Unzipping is faster in larger pieces than the parser asks for. */
  private static final int MAX_UNZIPPED_PIECE = 128 * 1024;

  private final List<ByteBuffer> chunks;
  private final boolean gzip;
  private final boolean knownWhole;
  private final long maxBytes;
  private final UnaryOperator<JsonParser> wrapper;

  /**
   * Takes ownership of the chunks.
   *
   * @param chunks heap buffers, each filled from its start to its position
   * @param knownWhole false if only the end of the connection marked the end of the body
   * @param maxBytes the most that the body may unzip to
   */
  public Body(List<ByteBuffer> chunks, boolean gzip, boolean knownWhole, long maxBytes) {
    this(chunks, gzip, knownWhole, maxBytes, UnaryOperator.identity());
  }

  private Body(
      List<ByteBuffer> chunks,
      boolean gzip,
      boolean knownWhole,
      long maxBytes,
      UnaryOperator<JsonParser> wrapper) {
    this.wrapper = wrapper;
    this.chunks = chunks;
    this.gzip = gzip;
    this.knownWhole = knownWhole;
    this.maxBytes = maxBytes;
  }

  /** A whole body that is not zipped. The array must not change while it is read. */
  public static Body of(byte[] bytes) {
    return new Body(
        List.of(ByteBuffer.wrap(bytes).position(bytes.length)), false, true, bytes.length);
  }

  /** The same bytes, which {@link #read} hands to its reader through a wrapped parser. */
  public Body readThrough(UnaryOperator<JsonParser> wrapper) {
    return new Body(chunks, gzip, knownWhole, maxBytes, wrapper);
  }

  /** The number of bytes as received, so before unzipping. */
  public long size() {
    return chunks.stream().mapToLong(ByteBuffer::position).sum();
  }

  public boolean isKnownWhole() {
    return knownWhole;
  }

  /** The unzipped bytes. May be called again, and from any thread. */
  public InputStream open() throws IOException {
    List<InputStream> streams = new ArrayList<>(chunks.size());
    for (ByteBuffer chunk : chunks) {
      streams.add(new ByteArrayInputStream(chunk.array(), chunk.arrayOffset(), chunk.position()));
    }
    InputStream received = new SequenceInputStream(Collections.enumeration(streams));
    int piece = (int) Math.min(size() + 1, MAX_UNZIPPED_PIECE);
    return gzip ? new BufferedInputStream(new LimitedUnzip(received, maxBytes), piece) : received;
  }

  /** Reads the one JSON value that the body must be. */
  public <T> T read(Json.Reader<T> reader) throws IOException {
    try (JsonParser json = wrapper.apply(Json.FACTORY.createParser(open()))) {
      if (json.nextToken() == null) {
        throw new JsonParseException(json, "the body is empty");
      }
      T value = reader.read(json);
      // Reading to the end also makes gzip verify its checksum.
      if (json.nextToken() != null) {
        throw Json.unexpected(json, "the end");
      }
      return value;
    }
  }

  private static final class LimitedUnzip extends GZIPInputStream {
    private final long maxBytes;
    private long total;

    LimitedUnzip(InputStream zipped, long maxBytes) throws IOException {
      super(zipped, UNZIP_BUFFER_BYTES);
      this.maxBytes = maxBytes;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int count = super.read(buffer, offset, length);
      total += Math.max(count, 0);
      if (total > maxBytes) {
        throw PastLimitException.body(maxBytes);
      }
      return count;
    }
  }
}
