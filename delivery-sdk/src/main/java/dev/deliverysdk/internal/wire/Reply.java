package dev.deliverysdk.internal.wire;

import java.util.List;
import java.util.Optional;

/**
 * A server's whole answer to one request.
 *
 * @param headers with names in lower case
 */
public record Reply(int status, List<Pair> headers, Body body) {

  public boolean isSuccess() {
    return status / 100 == 2;
  }

  /** The first value of a header, whose name must be given in lower case. */
  public Optional<String> header(String name) {
    for (Pair header : headers) {
      if (header.name().equals(name)) {
        return Optional.of(header.value());
      }
    }
    return Optional.empty();
  }

  /** The token for the next page, on endpoints that page by token. */
  public Optional<String> continuation() {
    return header(Request.CONTINUATION).filter(token -> !token.isBlank());
  }

  /** Whether the CDN said that newer content exists and is on its way. */
  public boolean isOutdated() {
    return header("x-stale-content").orElse("").equals("1");
  }
}
