package dev.deliverysdk.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SoakTest {
  @Test
  void aShortSoakFindsNoFault() throws Exception {
    Soak.Report report = Soak.run(3000, 1);

    assertThat(report.faults()).isEmpty();
    assertThat(report.outcomes()).containsKeys("item", "cancelled", "NOT_RETRYABLE");
    assertThat(report.heapGrowthKilobytes()).isLessThan(10_000);
  }
}
