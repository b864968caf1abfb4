package dev.deliverysdk.internal.engine;

import dev.failsafe.RateLimiter;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Warns of what may happen to every call in an outage, without flooding the log. Thread-safe. */
public final class LimitedLog {
  private final Logger log;
  private final RateLimiter<Object> warnings =
      RateLimiter.burstyBuilder(10, Duration.ofSeconds(5)).build();
  private final AtomicLong leftOut = new AtomicLong();

  public LimitedLog(String name) {
    this.log = LoggerFactory.getLogger(name);
  }

  /** Past the limit, a line is logged at debug level, and counted in the next warning. */
  public void warn(String line) {
    if (warnings.tryAcquirePermit()) {
      long count = leftOut.getAndSet(0);
      log.warn("{}{}", line, count == 0 ? "" : " (and " + count + " more at debug level)");
    } else {
      leftOut.incrementAndGet();
      log.debug("{}", line);
    }
  }
}
