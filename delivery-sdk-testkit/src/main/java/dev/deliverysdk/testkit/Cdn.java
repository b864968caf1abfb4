package dev.deliverysdk.testkit;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The CDN in front of the API. It keeps each successful response, and learns that a copy is
 * outdated by comparing it with what the API would answer now.
 */
final class Cdn {
  private static final String WAIT_HEADER = "X-KC-Wait-For-Loading-New-Content";
  private static final int MAX_COPIES = 10_000;

  private record Key(String target, Optional<String> credentials, Optional<String> token) {}

  /** {@code refreshedAt} is set by the first request that finds the copy outdated. */
  private record Copy(Reply reply, @Nullable Instant refreshedAt) {}

  private final Map<Key, Copy> copies = new LinkedHashMap<>(16, 0.75f, true);
  private final Duration refreshTime;

  Cdn(Duration refreshTime) {
    this.refreshTime = refreshTime;
  }

  /**
   * Answers from a copy, or else passes the request on.
   *
   * @param current what the API would answer now
   * @param origin sends the request to the API, where it counts towards the rate limits
   */
  Reply serve(ReceivedRequest request, Reply current, Supplier<Reply> origin) {
    if (!request.method().equals("GET") || request.path().matches("(/preview)?/v2/.*")) {
      return origin.get();
    }
    Key key =
        new Key(request.target(), request.header("Authorization"), request.header(Tokens.HEADER));
    return fromCopy(key, current, waitsForNewContent(request))
        .map(reply -> reply.with("X-Cache", "HIT"))
        .orElseGet(() -> keep(key, origin.get()).with("X-Cache", "MISS"));
  }

  synchronized void clear() {
    copies.clear();
  }

  private synchronized Optional<Reply> fromCopy(Key key, Reply current, boolean waits) {
    Copy copy = copies.get(key);
    if (copy == null) {
      return Optional.empty();
    }
    if (isSame(copy.reply(), current)) {
      return Optional.of(keep(key, current));
    }
    if (waits) {
      return Optional.empty();
    }
    Instant now = Instant.now();
    if (copy.refreshedAt() == null) {
      copies.put(key, new Copy(copy.reply(), now.plus(refreshTime)));
    } else if (!now.isBefore(copy.refreshedAt())) {
      return Optional.of(keep(key, current)).filter(reply -> reply.status() == 200);
    }
    return Optional.of(copy.reply().with("X-Stale-Content", "1"));
  }

  private synchronized Reply keep(Key key, Reply reply) {
    if (reply.status() == 200) {
      copies.put(key, new Copy(reply, null));
    } else if (reply.status() != 429) {
      copies.remove(key);
    }
    if (copies.size() > MAX_COPIES) {
      copies.remove(copies.keySet().iterator().next());
    }
    return reply;
  }

  private static boolean isSame(Reply a, Reply b) {
    return Arrays.equals(a.body(), b.body()) && a.headers().equals(b.headers());
  }

  /** The API documents the header for every endpoint but this one. */
  private static boolean waitsForNewContent(ReceivedRequest request) {
    return request.header(WAIT_HEADER).orElse("").equalsIgnoreCase("true")
        && !request.path().matches("(/preview)?/[^/]+/languages/?");
  }
}
