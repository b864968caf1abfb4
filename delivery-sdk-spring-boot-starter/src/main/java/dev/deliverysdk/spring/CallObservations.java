package dev.deliverysdk.spring;

import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.DeliveryListener;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;

/** Makes each call of one client an observation, with its attempts and waits as events. */
final class CallObservations {
  private final ObservationRegistry registry;
  private final String client;
  private final Map<Long, Observation> running = new ConcurrentHashMap<>();

  CallObservations(ObservationRegistry registry, String client) {
    this.registry = registry;
    this.client = client;
  }

  /** Adds the observation to these listeners, and runs them in its scope on whichever thread. */
  List<DeliveryListener> around(List<DeliveryListener> listeners) {
    List<DeliveryListener> all = new ArrayList<>();
    all.add(new Start());
    listeners.forEach(listener -> all.add(new Scoped(listener)));
    all.add(new Finish());
    return all;
  }

  private Observation of(DeliveryListener.Call call) {
    return running.getOrDefault(call.id(), Observation.NOOP);
  }

  private static String outcome(Throwable failure) {
    return failure instanceof DeliveryException stopped
        ? stopped.stopReason().map(MeterTags::value).orElse("error")
        : failure instanceof CancellationException ? "cancelled" : "error";
  }

  /** Runs on the caller's thread, where the parent observation is current. */
  private final class Start implements DeliveryListener {
    @Override
    public void onCallStart(Call call) {
      running.put(
          call.id(),
          Observation.createNotStarted("delivery.call", registry)
              .contextualName("delivery " + call.endpoint())
              .lowCardinalityKeyValue("client", client)
              .lowCardinalityKeyValue("endpoint", call.endpoint())
              .lowCardinalityKeyValue("background", String.valueOf(call.background()))
              .start());
    }
  }

  private final class Finish implements DeliveryListener {
    @Override
    public void onAttempt(Attempt attempt) {
      of(attempt.call())
          .event(
              Observation.Event.of(
                  "attempt", "attempt " + attempt.number() + ": " + MeterTags.status(attempt)));
    }

    @Override
    public void onWait(Wait wait) {
      of(wait.call())
          .event(
              Observation.Event.of(
                  "wait",
                  MeterTags.value(wait.kind()) + ": " + wait.duration().toMillis() + " ms"));
    }

    @Override
    public void onCallEnd(CallEnd end) {
      Observation observation = of(end.call());
      running.remove(end.call().id());
      end.failure()
          .filter(failure -> !(failure instanceof CancellationException))
          .ifPresent(observation::error);
      observation
          .lowCardinalityKeyValue(
              "outcome", end.failure().map(CallObservations::outcome).orElse("success"))
          .highCardinalityKeyValue("attempts", String.valueOf(end.attempts()))
          .stop();
    }
  }

  private final class Scoped implements DeliveryListener {
    private final DeliveryListener listener;

    Scoped(DeliveryListener listener) {
      this.listener = listener;
    }

    @Override
    public void onCallStart(Call call) {
      inScope(call, () -> listener.onCallStart(call));
    }

    @Override
    public void onAttempt(Attempt attempt) {
      inScope(attempt.call(), () -> listener.onAttempt(attempt));
    }

    @Override
    public void onWait(Wait wait) {
      inScope(wait.call(), () -> listener.onWait(wait));
    }

    @Override
    public void onCallEnd(CallEnd end) {
      inScope(end.call(), () -> listener.onCallEnd(end));
    }

    /** Not {@code Observation.scoped}, which would blame a listener's fault on the call. */
    private void inScope(Call call, Runnable event) {
      Observation.Scope scope = of(call).openScope();
      try (scope) {
        event.run();
      }
    }
  }
}
