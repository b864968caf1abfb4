package dev.deliverysdk.sample.local;

import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.DeliveryListener;
import dev.deliverysdk.DeliveryTimeoutException;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.testkit.LocalDeliveryApi;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Phaser;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.stereotype.Component;

/** Listens to the calls that an experiment makes, and to no others. */
@Component
@ConditionalOnBean(LocalDeliveryApi.class)
class Recorder implements DeliveryListener {
  private final Map<Call, List<Report.Span>> underWay = new HashMap<>();
  private final SortedMap<Long, Report.Row> rowsByCall = new TreeMap<>();
  private final List<Report.Note> notes = new ArrayList<>();
  private final Phaser running = new Phaser(1);
  private volatile @Nullable Thread experimenter;
  private long startNanos;

  Report record(Experiment experiment, Runnable steps) {
    start();
    try {
      steps.run();
    } finally {
      experimenter = null;
    }
    // A fetch goes on in the background after a cached copy has stood in for it.
    running.arriveAndAwaitAdvance();
    return report(experiment);
  }

  synchronized void note(String text) {
    notes.add(new Report.Note(Math.round(now()), text));
  }

  /** This runs on the caller's thread, which tells the lab's calls from a visitor's. */
  @Override
  public synchronized void onCallStart(Call call) {
    if (Thread.currentThread().equals(experimenter)) {
      underWay.put(call, new ArrayList<>());
      running.register();
    }
  }

  @Override
  public void onAttempt(Attempt attempt) {
    int status = attempt.status().orElse(0);
    String kind = attempt.failure().isEmpty() ? "success" : status == 429 ? "throttled" : "failure";
    boolean timedOut =
        attempt.failure().filter(DeliveryTimeoutException.class::isInstance).isPresent();
    String label = status > 0 ? String.valueOf(status) : timedOut ? "timeout" : "no connection";
    addSpan(attempt.call(), kind, label, attempt.latency(), true);
  }

  @Override
  public void onWait(Wait wait) {
    switch (wait.kind()) {
      case BACKOFF -> addSpan(wait.call(), "backoff", "backoff", wait.duration(), false);
      case RETRY_AFTER ->
          addSpan(wait.call(), "retry-after", "Retry-After", wait.duration(), false);
      case RATE_LIMIT -> addSpan(wait.call(), "lane", "rate limit", wait.duration(), false);
      case THROTTLE_LANE -> {
        // A call that finds the lane empty has nothing to draw.
        if (wait.duration().toMillis() > 0) {
          addSpan(wait.call(), "lane", "queue", wait.duration(), true);
        }
      }
    }
  }

  @Override
  public synchronized void onCallEnd(CallEnd end) {
    List<Report.Span> spans = underWay.remove(end.call());
    if (spans != null) {
      if (spans.isEmpty() && end.failure().isPresent()) {
        spans.add(new Report.Span("refused", "refused", now(), 0));
      }
      rowsByCall.put(
          end.call().id(),
          new Report.Row(
              end.call().path(),
              spans,
              end.attempts(),
              end.failure().map(Recorder::reason).orElse(""),
              end.total().toMillis()));
      running.arriveAndDeregister();
    }
  }

  private static String reason(Throwable failure) {
    return failure instanceof DeliveryException stopped
            && stopped.stopReason().equals(Optional.of(StopReason.CIRCUIT_OPEN))
        ? "Stopped by the breaker"
        : "Gave up";
  }

  private synchronized void start() {
    rowsByCall.clear();
    notes.clear();
    startNanos = System.nanoTime();
    experimenter = Thread.currentThread();
  }

  private synchronized Report report(Experiment experiment) {
    return new Report(experiment, List.copyOf(rowsByCall.values()), List.copyOf(notes));
  }

  /** The listener hears of some spans when they have ended, and of others when they begin. */
  private synchronized void addSpan(
      Call call, String kind, String label, Duration length, boolean ended) {
    List<Report.Span> spans = underWay.get(call);
    if (spans != null) {
      double millis = length.toNanos() / 1e6;
      spans.add(new Report.Span(kind, label, ended ? now() - millis : now(), millis));
    }
  }

  private double now() {
    return (System.nanoTime() - startNanos) / 1e6;
  }
}
