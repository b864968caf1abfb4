package dev.deliverysdk.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.benchmarks.Models.Article;
import dev.deliverysdk.query.Query;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Typed listings that arrive zipped, which both sides leave to the JDK. */
final class Zipped {
  private static final int BUFFER_BYTES = 16 * 1024;

  private Zipped() {}

  static void run() throws Exception {
    Listings.warmUp();
    Table.header("Zipped listing", "Size", "Baseline", "Blocking", "Unzipping alone");
    for (int items : List.of(20, 200, 1880)) {
      byte[] body = zip(Fiction.articles(items));
      try (Loopback server =
              Loopback.serving(Loopback.response(200, body, "Content-Encoding: gzip"));
          DeliveryClient client = server.client().build()) {
        HandWritten handWritten = new HandWritten(server.url());
        List<Turns.Score> scores =
            Turns.take(
                1,
                List.of(
                    () -> sum(handWritten.articles()),
                    () -> sum(client.fetch(Query.items(Article.class)).items()),
                    () -> unzipOnly(body)));
        Table.row(
            items + " items",
            body.length / 1000 + " kB",
            Table.time(scores.get(0).nanos()),
            scores.get(1).ratio(),
            scores.get(2).ratio());
      }
    }
  }

  static byte[] zip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream zip = new GZIPOutputStream(bytes)) {
      zip.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  static InputStream unzip(byte[] body) throws IOException {
    return new GZIPInputStream(new ByteArrayInputStream(body), BUFFER_BYTES);
  }

  private static long unzipOnly(byte[] body) throws IOException {
    try (InputStream json = unzip(body)) {
      return json.transferTo(OutputStream.nullOutputStream());
    }
  }

  private static long sum(List<Article> articles) {
    return articles.stream().mapToLong(Models::sum).sum();
  }
}
