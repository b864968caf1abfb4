package dev.deliverysdk.internal.engine;

import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.DeliveryListener;
import dev.deliverysdk.DeliveryListener.Wait;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.internal.wire.Request;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts one call's attempts, and tells the listeners, whose faults stay their own. */
public final class CallEvents {
  private static final Logger LOG = LoggerFactory.getLogger("dev.deliverysdk.listener");
  private static final AtomicLong IDS = new AtomicLong();

  private final List<DeliveryListener> listeners;
  private final boolean background;

  /** Null until the call's first request, and for good if nobody listens. */
  private DeliveryListener.@Nullable Call call;

  /** Written in the call's steps, and read by the calls that wait for it. */
  private volatile int attempts;

  private long lastLatency;

  CallEvents(List<DeliveryListener> listeners, boolean background) {
    this.listeners = listeners;
    this.background = background;
  }

  public int attempts() {
    return attempts;
  }

  public void started(Request request) {
    if (call == null && !listeners.isEmpty()) {
      call =
          new DeliveryListener.Call(
              IDS.incrementAndGet(), request.endpoint().label(), request.path(), background);
      tell(DeliveryListener::onCallStart);
    }
  }

  /** Returns the new attempt's number. */
  public int attemptStarted() {
    int number = attempts + 1;
    attempts = number;
    return number;
  }

  /** An attempt that was cancelled, or cut off by anything but the deadline, is not reported. */
  public void attemptEnded(
      int number, long startedAt, @Nullable Reply reply, @Nullable Throwable thrown) {
    DeliveryException failure = thrown instanceof DeliveryException ours ? ours : null;
    if (reply == null
        && (failure == null
            || failure.stopReason().orElse(StopReason.DEADLINE) != StopReason.DEADLINE)) {
      return;
    }
    lastLatency = System.nanoTime() - startedAt;
    tell(
        (listener, id) ->
            listener.onAttempt(
                new DeliveryListener.Attempt(
                    id,
                    number,
                    reply == null ? OptionalInt.empty() : OptionalInt.of(reply.status()),
                    Duration.ofNanos(lastLatency),
                    Optional.ofNullable(failure))));
  }

  void waited(Wait.Kind kind, long nanos) {
    tell((listener, id) -> listener.onWait(new Wait(id, kind, Duration.ofNanos(nanos))));
  }

  void ended(long elapsedNanos, @Nullable Throwable failure) {
    tell(
        (listener, id) ->
            listener.onCallEnd(
                new DeliveryListener.CallEnd(
                    id,
                    attempts,
                    Duration.ofNanos(lastLatency),
                    Duration.ofNanos(elapsedNanos),
                    Optional.ofNullable(failure))));
  }

  private void tell(BiConsumer<DeliveryListener, DeliveryListener.Call> event) {
    if (call == null) {
      return;
    }
    for (DeliveryListener listener : listeners) {
      try {
        event.accept(listener, call);
      } catch (Throwable fault) {
        LOG.warn("Listener {} failed", listener.getClass().getName(), fault);
      }
    }
  }
}
