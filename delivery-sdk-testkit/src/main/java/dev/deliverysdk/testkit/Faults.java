package dev.deliverysdk.testkit;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The switches that make a {@link LocalDeliveryApi} misbehave. Thread-safe; each takes effect at
 * once and returns this object.
 *
 * <pre>{@code
 * api.faults().next(2, Fault.status(429).retryAfter(Duration.ofSeconds(1)));
 * }</pre>
 *
 * <p>A request meets the first that applies of {@link #next}, {@link #always} and {@link
 * #rateLimit}; {@link #latency} comes on top. Asset files are affected only by {@link #goDown}.
 */
public final class Faults {
  private record Run(int remaining, Fault fault) {}

  /** What happens to one request. {@code release} ends its wait: with true, it is answered. */
  private record Verdict(Fault fault, Duration hold, CompletableFuture<Boolean> release) {}

  private final HttpFront front;
  private final Deque<Run> queued = new ArrayDeque<>();
  private @Nullable Fault standing;
  private @Nullable TokenBucket bucket;
  private Duration latency = Duration.ZERO;
  private CompletableFuture<Boolean> release = new CompletableFuture<>();

  Faults(HttpFront front) {
    this.front = front;
  }

  /** The next {@code count} requests meet this fault, after those of earlier calls. */
  public synchronized Faults next(int count, Fault fault) {
    if (count < 0) {
      throw new IllegalArgumentException("The count " + count + " is negative");
    }
    if (count > 0) {
      queued.add(new Run(count, requireNonNull(fault)));
    }
    return this;
  }

  /** Every request meets this fault, until another replaces it or {@link #clear} is called. */
  public synchronized Faults always(Fault fault) {
    standing = requireNonNull(fault);
    return this;
  }

  /**
   * Limits the rate with a token bucket that starts full, holds {@code requests} tokens and fills
   * evenly over {@code period}. A request that finds it empty gets 429, with the seconds until the
   * next token in {@code Retry-After}.
   */
  public synchronized Faults rateLimit(int requests, Duration period) {
    bucket = new TokenBucket(requests, period);
    return this;
  }

  /** Holds every answer back for this long. */
  public synchronized Faults latency(Duration latency) {
    this.latency = Fault.requireNotNegative(latency);
    return this;
  }

  /** Drops all connections and refuses new ones. Content can still be edited. */
  public Faults goDown() {
    front.goDown();
    releaseHeld(false);
    return this;
  }

  /**
   * Listens on the same port again. Does nothing if the API isn't down.
   *
   * @throws IllegalStateException if another program took the port meanwhile
   */
  public Faults comeBack() {
    front.listen();
    return this;
  }

  /** Ends all faults, sends the answers that are held back, and comes back if down. */
  public Faults clear() {
    synchronized (this) {
      queued.clear();
      standing = null;
      bucket = null;
      latency = Duration.ZERO;
      releaseHeld(true);
    }
    return comeBack();
  }

  /** {@code onDecided} runs once nothing can change the reply, before it is held back. */
  Reply apply(Supplier<Reply> answer, Runnable onDecided) {
    Verdict verdict = decide();
    Reply reply = verdict.fault().applyTo(answer);
    onDecided.run();
    return verdict.hold().isZero() || hold(verdict) ? reply : Reply.RESET;
  }

  private synchronized Verdict decide() {
    Fault fault = nextFault();
    return new Verdict(fault, latency.plus(fault.holdTime()), release);
  }

  private Fault nextFault() {
    Run run = queued.poll();
    if (run != null) {
      if (run.remaining() > 1) {
        queued.push(new Run(run.remaining() - 1, run.fault()));
      }
      return run.fault();
    }
    if (standing != null) {
      return standing;
    }
    return bucket == null
        ? Fault.NONE
        : bucket.take().map(wait -> Fault.status(429).retryAfter(wait)).orElse(Fault.NONE);
  }

  private static boolean hold(Verdict verdict) {
    try {
      return verdict
          .release()
          .get(TimeUnit.NANOSECONDS.convert(verdict.hold()), TimeUnit.NANOSECONDS);
    } catch (TimeoutException heldInFull) {
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    } catch (ExecutionException e) {
      throw new IllegalStateException(e);
    }
  }

  private synchronized void releaseHeld(boolean answer) {
    release.complete(answer);
    release = new CompletableFuture<>();
  }
}
