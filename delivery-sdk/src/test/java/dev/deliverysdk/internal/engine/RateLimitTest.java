package dev.deliverysdk.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.internal.engine.Simulation.Limit;
import dev.failsafe.RateLimiter;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RateLimitTest {
  @Test
  void aPermitThatNobodyCameForIsNotSavedUp() {
    Simulation time = new Simulation(1, Limit.tokenBucket(1, 1));
    RateLimiter<Object> hourly = RateLimiter.smoothBuilder(Duration.ofHours(1)).build();
    RateLimit limit = new RateLimit(time, new RateLimit.Settings(hourly, RateLimit.NO_QUOTA));
    assertThat(limit.permit()).isDone();
    limit.permit().cancel(false);
    time.run();

    assertThat(limit.permit()).isNotDone();
  }
}
