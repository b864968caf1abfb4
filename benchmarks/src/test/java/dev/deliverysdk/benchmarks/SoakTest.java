package dev.deliverysdk.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.junit.jupiter.api.Test;

class SoakTest {
  @Test
  void aShortSoakFindsNoFault() throws Exception {
    assertClean(Soak.overHttp1(3000, 1));
  }

  @Test
  void norDoesOneOverHttp2() throws Exception {
    assumeTrue(Nginx.program().isPresent() || Boolean.getBoolean("tools.required"), "needs nginx");

    assertClean(Soak.overHttp2(3000, 1));
  }

  private static void assertClean(Soak.Report report) {
    assertThat(report.faults()).isEmpty();
    assertThat(report.outcomes()).containsKeys("item", "cancelled", "NOT_RETRYABLE");
    assertThat(report.heapGrowthKilobytes()).isLessThan(10_000);
  }
}
