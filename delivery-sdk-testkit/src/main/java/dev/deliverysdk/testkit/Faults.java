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
import java.util.function.Supplier;

/**
 * The switches that make a {@link LocalDeliveryApi} misbehave. Thread-safe; each takes effect at
 * once.
 *
 * <pre>{@code
 * api.faults().next(2, Fault.status(429).retryAfter(Duration.ofSeconds(1)));
 * }</pre>
 *
 * <p>A request meets the first fault that {@linkplain Fault#when aims} at it, of {@link #next} and
 * then {@link #always}. If that lets it through to the API, it counts towards each {@link
 * #rateLimit}. {@link #latency} comes on top. Asset files are affected only by {@link #goDown}.
 */
public final class Faults {
  private record Run(int remaining, Fault fault) {}

  /** What happens to one request. {@code release} ends its wait: with true, it is answered. */
  private record Verdict(Fault fault, Duration hold, CompletableFuture<Boolean> release) {}

  private final HttpFront front;
  private final List<Run> queued = new ArrayList<>();
  private final RateLimits limits = new RateLimits();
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
   * Lets at most {@code requests} through in any {@code period}. The rest get 429, with the seconds
   * until there is room in {@code Retry-After}. Limits for different periods all hold at once, and
   * one for the same period replaces the earlier. What the CDN answers doesn't count.
   */
  public synchronized Faults rateLimit(int requests, Duration period) {
    limits.set(requests, period);
    return this;
  }

  /** Sets both limits of the real service: 100 requests a second and 2,000 a minute. */
  public synchronized Faults realRateLimits() {
    return rateLimit(100, Duration.ofSeconds(1)).rateLimit(2000, Duration.ofMinutes(1));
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
      limits.clear();
      latency = Duration.ZERO;
      releaseHeld(true);
    }
    return comeBack();
  }

  /** {@code onDecided} runs once nothing can change the reply, before it is held back. */
  Reply apply(ReceivedRequest request, Supplier<Reply> answer, Runnable onDecided) {
    Verdict verdict = decide(request);
    Reply reply = verdict.fault().applyTo(answer);
    onDecided.run();
    return verdict.hold().isZero() || hold(verdict) ? reply : Reply.RESET;
  }

  /** Counts a request towards the rate limits, and gives a 429 if it is over one. */
  synchronized Fault rateLimitFault() {
    return limits.admit().map(wait -> Fault.status(429).retryAfter(wait)).orElse(Fault.NONE);
  }

  private synchronized Verdict decide(ReceivedRequest request) {
    Fault fault = nextFault(request);
    return new Verdict(fault, latency.plus(fault.holdTime()), release);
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
