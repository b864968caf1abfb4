package dev.deliverysdk.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;

class NoSettingsTest {
  @Test
  @ExtendWith(OutputCaptureExtension.class)
  void retriesA429AndHasNoAccount(CapturedOutput log) throws IOException {
    try (Site site = Site.start()) {
      Visitor visitor = new Visitor(site);
      assertThat(visitor.page("/").select(".card")).hasSize(7);
      assertThat(log.getAll())
          .containsPattern("attempt 1 of 4 failed, retrying in \\d+ ms: HTTP 429")
          .doesNotContain("password");
      assertThat(site.context().getBean(ServerProperties.class).getAddress().isLoopbackAddress())
          .isTrue();

      assertThat(visitor.status("/sign-in")).isEqualTo(404);
      String token = visitor.page("/lab").expectFirst("[name=_csrf]").val();
      visitor.post("/sign-in", "username", "editor", "password", "", "_csrf", token);
      assertThat(visitor.status(Site.DRAFT)).isEqualTo(404);
    }
  }
}
