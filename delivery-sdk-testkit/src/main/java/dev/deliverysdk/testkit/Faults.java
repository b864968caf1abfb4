package dev.deliverysdk.testkit;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.ListIterator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/**
 * The switches that make a {@link LocalDeliveryApi} misbehave. Thread-safe; each takes effect at
 * once.
 *
 * <pre>{@code
 * api.faults().next(2, Fault.status(429).retryAfter(Duration.ofSeconds(1)));
 * }</pre>
 *
 * <p>A request meets the first fault that {@linkplain Fault#when aims} at it, of {@link #next} and
 * then {@link #always}. One that meets neither counts towards the {@link #rateLimit}, unless the
 * CDN answers it. {@link #latency} comes on top. Asset files are affected only by {@link #goDown}.
 */
public final class Faults {
  private record Run(int remaining, Fault fault) {}

  /** What happens to one request. {@code release} ends its wait: with true, it is answered. */
  private record Verdict(
      Fault fault, RateLimit limit, Duration hold, CompletableFuture<Boolean> release) {}

  private final HttpFront front;
  private final List<Run> queued = new ArrayList<>();
  private RateLimit limit = RateLimit.NONE;
  private Fault standing = Fault.NONE;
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
   * next token in {@code Retry-After}. It replaces any earlier limit.
   */
  public synchronized Faults rateLimit(int requests, Duration period) {
    limit = new TokenBucket(requests, period);
    return this;
  }

  /**
   * Replaces any earlier limit with both of the real service's: at most 100 requests pass in any
   * second, and 2,000 in any minute.
   */
  public synchronized Faults realRateLimits() {
    limit = new ServiceWindows(System::nanoTime);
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

  /**
   * Whether the API refuses connections, as it does between {@link #goDown} and {@link #comeBack}.
   */
  public boolean isDown() {
    return front.isDown();
  }

  /** Ends all faults, sends the answers that are held back, and comes back if down. */
  public Faults clear() {
    synchronized (this) {
      queued.clear();
      standing = Fault.NONE;
      limit = RateLimit.NONE;
      latency = Duration.ZERO;
      releaseHeld(true);
    }
    return comeBack();
  }

  /** {@code onDecided} runs once nothing can change the reply, before it is held back. */
  Reply apply(ReceivedRequest request, Function<RateLimit, Reply> answer, Runnable onDecided) {
    Verdict verdict = decide(request);
    Reply reply = verdict.fault().applyTo(() -> answer.apply(verdict.limit()));
    onDecided.run();
    return verdict.hold().isZero() || hold(verdict) ? reply : Reply.RESET;
  }

  private synchronized Verdict decide(ReceivedRequest request) {
    Fault fault = nextFault(request);
    return new Verdict(
        fault,
        fault.equals(Fault.NONE) ? limit : RateLimit.NONE,
        latency.plus(fault.holdTime()),
        release);
  }

  private Fault nextFault(ReceivedRequest request) {
    for (ListIterator<Run> runs = queued.listIterator(); runs.hasNext(); ) {
      Run run = runs.next();
      if (run.fault().aimsAt(request)) {
        if (run.remaining() > 1) {
          runs.set(new Run(run.remaining() - 1, run.fault()));
        } else {
          runs.remove();
        }
        return run.fault();
      }
    }
    return standing.aimsAt(request) ? standing : Fault.NONE;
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
