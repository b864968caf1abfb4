package dev.deliverysdk.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.internal.engine.Simulation.Limit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The lane's promises over many seeds. {@code BurstTest} shows it at work on real sockets. */
class ThrottleLaneTest {
  private static final int SEEDS = 20;

  @ParameterizedTest
  @CsvSource({
    "40,4",
    "100,4",
    "40,10",
    "60,20",
    "100,20",
    "200,20",
    "500,20",
    "200,50",
    "300,100",
    "1000,100",
    "2000,100"
  })
  void aBurstTakesLittleMoreThanTheIdeal(int calls, int perSecond) {
    for (int seed = 0; seed < SEEDS; seed++) {
      Simulation burst = new Simulation(seed, Limit.tokenBucket(perSecond, perSecond));
      burst.calls(new ThrottleLane(burst), calls, 0, calls * 0.0004);
      burst.run();

      assertThat(burst.failures).isZero();
      assertThat(burst.finishedAt).isLessThanOrEqualTo(1.25 * (calls - perSecond) / perSecond);
      assertThat(burst.requests).isLessThanOrEqualTo((int) (2.2 * calls));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 20, 100})
  void noCallFailsUnderOverloadSharingOrOtherKindsOfLimit(int perSecond) {
    for (int seed = 0; seed < SEEDS; seed++) {
      Simulation overload = new Simulation(seed, Limit.tokenBucket(perSecond, perSecond));
      overload.calls(new ThrottleLane(overload), perSecond * 12, 0, 8);
      Simulation shared = new Simulation(seed, Limit.tokenBucket(perSecond, perSecond));
      for (int client = 0; client < 3; client++) {
        shared.calls(new ThrottleLane(shared), perSecond * 4, client * 0.05, 0.1);
      }
      Simulation windows =
          new Simulation(seed, Limit.fixedWindow(perSecond, seed / (double) SEEDS));
      windows.calls(new ThrottleLane(windows), perSecond * 10, 0, 0.1);

      Simulation noBursts = new Simulation(seed, Limit.tokenBucket(perSecond, 1));
      noBursts.calls(new ThrottleLane(noBursts), perSecond * 8, 0, 0.1);

      for (Simulation simulation :
          List.of(overload.run(), shared.run(), windows.run(), noBursts.run())) {
        assertThat(simulation.failures).isZero();
        assertThat(simulation.finishedAt).isLessThan(20);
      }
    }
  }

  /** With no lane, six attempts each would lose about none, none and eight of these calls. */
  @ParameterizedTest
  @CsvSource({"120,3,0", "90,30,0", "150,20,15"})
  void aLimitThatIsAlwaysContendedStarvesNothing(
      int rivalPerSecond, int perSecond, int mostFailures) {
    Simulation site = new Simulation(1, Limit.tokenBucket(100, 100));
    site.rival(rivalPerSecond, 80);
    site.calls(new ThrottleLane(site), perSecond * 45, 0, 45);
    site.run();

    assertThat(site.failures).isLessThanOrEqualTo(mostFailures);
    assertThat(
            site.throttledSeconds.stream().sorted().toList().get(site.throttledSeconds.size() / 2))
        .isLessThan(2.5);
  }

  @Test
  void aSlowSpellIsForgottenAfterwards() {
    Limit slow = Limit.tokenBucket(4, 4);
    Limit fast = Limit.tokenBucket(100, 100);
    Simulation simulation =
        new Simulation(1, seconds -> (seconds < 20 ? slow : fast).accepts(seconds));
    ThrottleLane lane = new ThrottleLane(simulation);
    simulation.calls(lane, 40, 0, 0.1);
    simulation.calls(lane, 500, 20, 0.1);

    assertThat(simulation.run().finishedAt).isLessThan(20 + 1.25 * 4);
  }

  @Test
  void aBriefRefusalOfAQuietClientIsSoonOver() {
    Simulation simulation = new Simulation(1, seconds -> seconds < 0.2 || seconds > 1);
    ThrottleLane lane = new ThrottleLane(simulation);
    simulation.calls(lane, 1, 0, 0.1);
    simulation.calls(lane, 100, 0.2, 0.05);

    assertThat(simulation.run().finishedAt).isLessThan(2);
  }

  @Test
  void requestsLeaveInOrder() {
    Simulation time = new Simulation(1, seconds -> true);
    ThrottleLane lane = new ThrottleLane(time);
    List<ThrottleLane.Ticket> tickets = Stream.generate(lane::join).limit(50).toList();
    List<ThrottleLane.Ticket> left = new ArrayList<>();
    tickets.forEach(
        ticket -> Futures.whenDone(ticket.turn(30_000_000_000L), () -> left.add(ticket)));

    time.run();

    assertThat(left).isEqualTo(tickets);
  }
}
