package dev.deliverysdk.sample.web;

import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.spring.ContentChangedEvent;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Set;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Has Varnish drop the pages that a change outdates. {@code varnish.vcl} is the other half. */
@Component
@ConditionalOnProperty("magazine.varnish-url")
class VarnishPurger {
  private final HttpClient http = HttpClient.newHttpClient();
  private final URI varnish;

  VarnishPurger(@Value("${magazine.varnish-url}") URI varnish) {
    this.varnish = varnish;
  }

  /** The starter has updated the site's own cache by now, and logs what this throws. */
  @EventListener
  void onChange(ContentChangedEvent event) throws IOException, InterruptedException {
    for (ContentChange change : event.changes()) {
      purge(change.tags());
    }
  }

  private void purge(Set<String> tags) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(varnish)
            .version(HttpClient.Version.HTTP_1_1)
            .method("PURGE", HttpRequest.BodyPublishers.noBody())
            .header("xkey", String.join(" ", tags))
            .timeout(Duration.ofSeconds(10))
            .build();
    int status = http.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
    if (status != 200) {
      throw new IOException("Varnish answered a purge with " + status);
    }
  }
}
