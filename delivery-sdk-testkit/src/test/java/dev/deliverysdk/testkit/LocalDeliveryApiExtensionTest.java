package dev.deliverysdk.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.ConnectException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;

class LocalDeliveryApiExtensionTest {
  private static void expectAFreshStart(LocalDeliveryApi api) {
    assertThat(api.requestCount()).isZero();
    assertThat(Call.get(api, "/items").codenames()).isEmpty();
    api.publish(TestItem.of("page", "left_behind"));
    api.faults().always(Fault.status(500));
  }

  @Nested
  @ExtendWith(LocalDeliveryApiExtension.class)
  class ForAClass {
    private static LocalDeliveryApi shared;

    @BeforeAll
    static void remember(LocalDeliveryApi api) {
      shared = api;
    }

    @RepeatedTest(2)
    void resetsOneServer(LocalDeliveryApi api) {
      assertThat(api).isSameAs(shared);
      expectAFreshStart(api);
    }

    @Nested
    class Inside {
      @Test
      void sharesIt(LocalDeliveryApi api) {
        assertThat(api).isSameAs(shared);
        expectAFreshStart(api);
      }
    }
  }

  @Nested
  class ForEachTest {
    private static final List<LocalDeliveryApi> started = new ArrayList<>();

    @RegisterExtension
    final LocalDeliveryApiExtension local =
        LocalDeliveryApiExtension.of(LocalDeliveryApi.builder());

    @RepeatedTest(2)
    void startsAServer() {
      started.add(local.api());
      expectAFreshStart(local.api());
    }

    @AfterAll
    static void eachWasStopped() {
      assertThat(started)
          .doesNotHaveDuplicates()
          .allSatisfy(
              api ->
                  assertThatThrownBy(() -> Call.raw(api, "/items"))
                      .isInstanceOf(ConnectException.class));
    }
  }
}
