package example;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.richtext.RichTextRenderer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;

/** Serves one item, and uses the parts of the SDK that load classes by name. */
public final class Check {
  private Check() {}

  record Person(RichText bio) {}

  public static void main(String[] args) throws IOException {
    byte[] person = Check.class.getResourceAsStream("/person.json").readAllBytes();
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(200, person.length);
          exchange.getResponseBody().write(person);
          exchange.close();
        });
    server.start();
    try (DeliveryClient client =
        DeliveryClient.builder()
            .environmentId("11111111-2222-3333-4444-555555555555")
            .baseUrl(URI.create("http://127.0.0.1:" + server.getAddress().getPort()))
            .cache(DeliveryCache.builder().build())
            .build()) {
      LombokModels.checkWith(client);
      KotlinModelsKt.checkWith(client);

      RichText bio = client.fetch(Query.item("ada", Person.class)).bio();
      same(RichTextRenderer.builder().build().render(bio), "<p>A fiction.</p>");
      same(new ObjectMapper().valueToTree(bio).at("/0/children/0/text").asText(), "A fiction.");
    } finally {
      server.stop(0);
    }
  }

  static void same(Object actual, Object expected) {
    if (!actual.equals(expected)) {
      throw new AssertionError(actual + " is not " + expected);
    }
  }
}
