package dev.deliverysdk.testkit;

import java.time.Duration;
import java.util.Optional;

/** Decides which requests get 429. Thread-safe. */
interface RateLimit {
  RateLimit NONE = Optional::empty;

  /** Counts a request, or tells how long it is until there is room for one. */
  Optional<Duration> admit();
}
