package example;

import dev.deliverysdk.DeliveryListener;
import dev.deliverysdk.content.Codename;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.richtext.RichTextRenderer;
import dev.deliverysdk.rx.RxDeliveryClient;
import dev.deliverysdk.spring.ContentChangedEvent;
import io.reactivex.rxjava3.core.Single;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@SpringBootApplication
public class Site {
  private static final Logger LOG = LoggerFactory.getLogger(Site.class);

  @Codename("note")
  record Note(String title) {}

  public static void main(String[] arguments) {
    SpringApplication.run(Site.class, arguments);
  }

  @Bean
  DeliveryListener attemptLog() {
    return new DeliveryListener() {
      @Override
      public void onAttempt(Attempt attempt) {
        LOG.info("Attempt {} in trace {}", attempt.number(), MDC.get("traceId"));
      }
    };
  }

  @Bean
  RichTextRenderer renderer() {
    return RichTextRenderer.builder()
        .item("note", (note, renderer) -> "<aside>" + note.text("title") + "</aside>")
        .build();
  }

  @EventListener
  void on(ContentChangedEvent event) {
    LOG.info("Changed: {}", event.changes().get(0).codename());
  }

  @RestController
  static class Pages {
    private final RxDeliveryClient client;

    Pages(RxDeliveryClient client) {
      this.client = client;
    }

    /** The query names no record, so it gives a note only if the starter found that. */
    @GetMapping("/note")
    Single<String> note() {
      return client.single(Query.item("hello", Object.class)).map(Object::toString);
    }
  }
}
