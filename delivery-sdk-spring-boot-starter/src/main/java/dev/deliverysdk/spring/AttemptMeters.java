package dev.deliverysdk.spring;

import dev.deliverysdk.DeliveryListener;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;

/** Measures one client's attempts, waits and throttles. */
final class AttemptMeters implements DeliveryListener {
  private static final int TOO_MANY_REQUESTS = 429;

  private final MeterRegistry registry;
  private final String client;

  AttemptMeters(MeterRegistry registry, String client) {
    this.registry = registry;
    this.client = client;
  }

  @Override
  public void onAttempt(Attempt attempt) {
    Timer.builder("delivery.attempts")
        .description("Requests to the Delivery API")
        .tags(tags(attempt.call()))
        .tag("status", MeterTags.status(attempt))
        .tag("retry", String.valueOf(attempt.number() > 1))
        .register(registry)
        .record(attempt.latency());
    if (attempt.status().orElse(0) == TOO_MANY_REQUESTS) {
      Counter.builder("delivery.throttles")
          .description("Requests that the Delivery API answered with 429")
          .tags(tags(attempt.call()))
          .register(registry)
          .increment();
    }
  }

  @Override
  public void onWait(Wait wait) {
    Timer.builder("delivery.waits")
        .description("Time that calls spend before an attempt")
        .tags(tags(wait.call()))
        .tag("kind", MeterTags.value(wait.kind()))
        .register(registry)
        .record(wait.duration());
  }

  private Tags tags(Call call) {
    return Tags.of("client", client, "endpoint", call.endpoint());
  }
}
