package dev.deliverysdk.benchmarks.site;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;

/** Calls that arrive at a steady rate, however slowly they are answered, as visitors do. */
final class Traffic {
  private record Outcome(boolean failed, long millis, long nanosLate) {}

  private final CompletableFuture<List<CompletableFuture<Outcome>>> calls;

  /** Starts the calls on a thread of their own. Each is given its number. */
  Traffic(int perSecond, int seconds, IntFunction<CompletableFuture<?>> call) {
    calls =
        CompletableFuture.supplyAsync(
            () -> send(perSecond, seconds, call), task -> new Thread(task, "traffic").start());
  }

  /** Waits until the last call has begun, and tells how many there were. */
  int awaitLastCall() {
    return calls.join().size();
  }

  /** Waits until all calls have ended. */
  long failures() {
    return outcomes().stream().filter(Outcome::failed).count();
  }

  /** The time within which this share of the calls ended. Waits until all have. */
  long millis(double share) {
    long[] times = outcomes().stream().mapToLong(Outcome::millis).sorted().toArray();
    return times[(int) Math.ceil(share * times.length) - 1];
  }

  /** How far the machine fell behind in making the calls. Times and peaks are only that exact. */
  Measure noise() {
    long nanos = outcomes().stream().mapToLong(Outcome::nanosLate).max().orElse(0);
    return Measure.of("Longest pause of the machine, ms", (double) NANOSECONDS.toMillis(nanos));
  }

  private List<Outcome> outcomes() {
    return calls.join().stream().map(CompletableFuture::join).toList();
  }

  private static List<CompletableFuture<Outcome>> send(
      int perSecond, int seconds, IntFunction<CompletableFuture<?>> call) {
    List<CompletableFuture<Outcome>> outcomes = new ArrayList<>();
    long start = System.nanoTime();
    for (int number = 0; number < perSecond * seconds; number++) {
      long due = start + number * 1_000_000_000L / perSecond;
      try {
        NANOSECONDS.sleep(due - System.nanoTime());
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
      long sent = System.nanoTime();
      outcomes.add(
          call.apply(number)
              .handle(
                  (value, failure) ->
                      new Outcome(
                          failure != null,
                          NANOSECONDS.toMillis(System.nanoTime() - sent),
                          sent - due)));
    }
    return outcomes;
  }
}
