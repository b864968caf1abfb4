package dev.deliverysdk.benchmarks;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Times contenders in short alternating turns within one JVM, so that whatever else the machine is
 * doing falls on all alike. The first contender is the baseline.
 */
final class Turns {
  private static final int WARM_UP_ROUNDS = 9;
  private static final int ROUNDS = 15;
  private static final long TURN_NANOS = 60_000_000;
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  /** Keeps results alive, so that the compiler cannot drop the work. */
  static volatile @Nullable Object sink;

  private Turns() {}

  /**
   * Medians over the rounds.
   *
   * @param nanos elapsed time over operations done, by all callers together
   * @param ratio time over the baseline's in the same round
   * @param bytes allocated for one operation, on all threads
   */
  record Score(double nanos, double ratio, double bytes) {}

  static List<Score> take(int callers, List<Callable<?>> contenders) throws Exception {
    return take(callers, contenders, WARM_UP_ROUNDS, ROUNDS);
  }

  static List<Score> take(int callers, List<Callable<?>> contenders, int warmUpRounds, int rounds)
      throws Exception {
    double[][] nanos = new double[contenders.size()][rounds];
    double[][] ratios = new double[contenders.size()][rounds];
    double[][] bytes = new double[contenders.size()][rounds];
    ExecutorService pool = Executors.newFixedThreadPool(callers);
    try {
      for (int round = -warmUpRounds; round < rounds; round++) {
        int slot = Math.max(0, round);
        // The order rotates, so that nobody always pays for the same rival's garbage.
        for (int turn = 0; turn < contenders.size(); turn++) {
          int i = Math.floorMod(turn + round, contenders.size());
          long allocated = allocated();
          long start = System.nanoTime();
          double operations = turn(pool, callers, contenders.get(i), start + TURN_NANOS);
          nanos[i][slot] = (System.nanoTime() - start) / operations;
          bytes[i][slot] = (allocated() - allocated) / operations;
        }
        for (int i = 0; i < contenders.size(); i++) {
          ratios[i][slot] = nanos[i][slot] / nanos[0][slot];
        }
      }
    } finally {
      pool.shutdown();
    }
    return IntStream.range(0, contenders.size())
        .mapToObj(i -> new Score(median(nanos[i]), median(ratios[i]), median(bytes[i])))
        .toList();
  }

  static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }

  private static double turn(ExecutorService pool, int callers, Callable<?> contender, long end)
      throws Exception {
    Callable<Integer> loop =
        () -> {
          int count = 0;
          do {
            sink = contender.call();
            count++;
          } while (count < 2 || System.nanoTime() - end < 0);
          return count;
        };
    int operations = 0;
    for (Future<Integer> count : pool.invokeAll(Collections.nCopies(callers, loop))) {
      operations += count.get();
    }
    return operations;
  }

  private static long allocated() {
    return Arrays.stream(THREADS.getThreadAllocatedBytes(THREADS.getAllThreadIds()))
        .filter(bytes -> bytes > 0)
        .sum();
  }
}
