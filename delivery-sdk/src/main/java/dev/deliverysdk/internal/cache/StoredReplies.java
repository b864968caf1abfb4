package dev.deliverysdk.internal.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deliverysdk.internal.wire.Body;
import dev.deliverysdk.internal.wire.Environment;
import dev.deliverysdk.internal.wire.Pair;
import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.internal.wire.Request;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/** The keys and values of a shared store. A value is a few headers, then the body as JSON. */
final class StoredReplies {
  /** Raise it when the layout of a value changes. */
  private static final int FORMAT = 1;

  /** The others describe one transfer, and a proxy's might hold a secret. */
  private static final Set<String> HEADERS = Set.of(Request.CONTINUATION, "x-request-charge");

  private StoredReplies() {}

  /**
   * A digest, which keeps the API key and visitors' input out of the store. Models play no part.
   */
  static String key(Environment environment, Request request, Duration lifetime) {
    StringBuilder text = new StringBuilder().append(FORMAT).append('\n').append(lifetime);
    text.append('\n')
        .append(environment.baseUrl())
        .append('\n')
        .append(environment.target(request));
    text.append('\n').append(environment.key() == null ? null : environment.key().identity());
    for (List<Pair> headers : List.of(environment.headers(), request.headers())) {
      text.append('\n');
      headers.forEach(
          pair -> text.append('\n').append(pair.name()).append(':').append(pair.value()));
    }
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.toString().getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256", e);
    }
  }

  static ByteBuffer write(Reply reply, int maxBodyBytes) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    for (Pair header : reply.headers()) {
      if (HEADERS.contains(header.name())) {
        out.writeBoolean(true);
        out.writeUTF(header.name());
        out.writeUTF(header.value());
      }
    }
    out.writeBoolean(false);
    try (InputStream body = reply.body().open()) {
      out.write(body.readNBytes(maxBodyBytes));
    }
    return ByteBuffer.wrap(bytes.toByteArray());
  }

  static Reply read(ByteBuffer stored) throws IOException {
    byte[] bytes = new byte[stored.remaining()];
    stored.get(bytes);
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
    List<Pair> headers = new ArrayList<>();
    while (in.readBoolean()) {
      headers.add(new Pair(in.readUTF(), in.readUTF()));
    }
    return new Reply(200, List.copyOf(headers), Body.of(in.readAllBytes()));
  }
}
