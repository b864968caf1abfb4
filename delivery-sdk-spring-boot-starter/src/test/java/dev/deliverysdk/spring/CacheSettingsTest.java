package dev.deliverysdk.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Server;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

/** What each setting of the cache does to calls. */
class CacheSettingsTest {
  @AutoClose private final Server api = new Server();

  @Test
  void patienceWaitsForAnAnswerThatTheDefaultWouldNot() {
    api.answer(Answer.note("old"), Answer.note("new").after(Duration.ofMillis(2300)));
    expiringAtOnce("patience=1m")
        .run(
            app -> {
              Apps.fetch(app);
              assertThat(Apps.fetch(app).system().codename()).isEqualTo("new");
            });
  }

  @Test
  void anExpiredEntryStandsInOnlyAsLongAsItMay() {
    api.answer(Answer.note("old"), Answer.status(503, ""));
    expiringAtOnce("serve-stale-for=1h")
        .run(app -> assertThat(Apps.fetch(app)).isSameAs(Apps.fetch(app)));

    api.answer(Answer.note("old"), Answer.status(503, ""));
    expiringAtOnce("serve-stale-for=0")
        .run(
            app -> {
              Apps.fetch(app);
              assertThatThrownBy(() -> Apps.fetch(app)).isInstanceOf(DeliveryApiException.class);
            });
  }

  @Test
  void syncIsPolledAtTheInterval() {
    api.answer(
        Answer.json(
            "{\"items\":[],\"types\":[],\"taxonomies\":[],\"languages\":[]}",
            "X-Continuation: token"));
    Apps.on(api, "delivery.cache.sync-interval=50ms")
        .run(
            app -> {
              await().atMost(Duration.ofMinutes(1)).until(() -> api.requests().size() >= 4);
              assertThat(api.requests()).allMatch(request -> request.path().contains("/sync"));
              assertThat(api.gapBefore(3)).isGreaterThanOrEqualTo(Duration.ofMillis(50));
              assertThat(app.getBean(DeliveryCache.class).stats().invalidations()).isOne();
            });
  }

  @Test
  void whatExceedsTheSizeIsNotKept() {
    Apps.on(api, "delivery.cache.max-size=10B")
        .run(
            app ->
                await()
                    .atMost(Duration.ofSeconds(30))
                    .until(
                        () -> {
                          Apps.fetch(app);
                          return api.requests().size() > 1;
                        }));
  }

  private ApplicationContextRunner expiringAtOnce(String setting) {
    return Apps.on(api, "delivery.cache.expire-after=1ns", "delivery.cache." + setting);
  }
}
