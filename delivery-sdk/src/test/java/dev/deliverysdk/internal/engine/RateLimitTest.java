package dev.deliverysdk.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.internal.engine.Simulation.Limit;
import dev.failsafe.RateLimiter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RateLimitTest {
  @Test
  void aPermitThatNobodyCameForIsNotSavedUp() {
    Simulation time = new Simulation(1, Limit.tokenBucket(1, 1));
    RateLimiter<Object> hourly = RateLimiter.smoothBuilder(Duration.ofHours(1)).build();
    RateLimit limit = new RateLimit(time, new RateLimit.Settings(hourly, RateLimit.NO_QUOTA));
    List<String> left = new ArrayList<>();
    Runnable cancelled = () -> left.add("cancelled");
    limit.awaitPermit(() -> left.add("first"));
    limit.awaitPermit(cancelled);
    limit.withdraw(cancelled);
    time.run();

    limit.awaitPermit(() -> left.add("late"));

    assertThat(left).containsExactly("first");
  }
}
