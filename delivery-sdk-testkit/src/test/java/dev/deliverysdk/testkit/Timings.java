package dev.deliverysdk.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/** Prints the start-up time in a new JVM, and the time for a filtered page of 10,000 items. */
public final class Timings {
  private static final int ITEMS = 10_000;
  private static final int REQUESTS = 200;

  private Timings() {}

  public static void main(String[] args) throws IOException {
    int count = args.length > 0 ? Integer.parseInt(args[0]) : ITEMS;
    long start = System.nanoTime();
    try (LocalDeliveryApi api =
        LocalDeliveryApi.builder()
            .items(IntStream.range(0, count).mapToObj(Timings::article).toList())
            .start()) {
      System.out.printf(
          Locale.ROOT, "Building %d items and starting: %.0f ms%n", count, millisSince(start));
      double[] millis = new double[REQUESTS];
      for (int i = 0; i < REQUESTS; i++) {
        millis[i] =
            time(
                api,
                "/items?system.type=article&elements.price[gte]="
                    + i
                    + "&elements.topics[any]=t1,t2,t3&order=elements.price[desc]&limit=20");
      }
      double first = millis[0];
      Arrays.sort(millis);
      System.out.printf(
          Locale.ROOT,
          "Filtered, ordered page of 20: first %.1f ms, median %.1f ms, 95th percentile %.1f ms%n",
          first,
          millis[REQUESTS / 2],
          millis[REQUESTS * 95 / 100]);
    }
  }

  private static TestItem article(int i) {
    return TestItem.of("article", "article_" + i)
        .text("title", "Article " + i)
        .number("price", i * 7919 % 1000)
        .taxonomy("topics", "t" + i % 10)
        .linkedItems("related", "article_" + i / 2);
  }

  // A bare socket, so that no client's start-up is counted.
  private static double time(LocalDeliveryApi api, String path) throws IOException {
    byte[] request = ("GET /" + api.environmentId() + path + " HTTP/1.0\r\n\r\n").getBytes(UTF_8);
    long start = System.nanoTime();
    try (Socket socket =
        new Socket(InetAddress.getByName(api.baseUrl().getHost()), api.baseUrl().getPort())) {
      socket.getOutputStream().write(request);
      String response = new String(socket.getInputStream().readAllBytes(), UTF_8);
      if (!response.startsWith("HTTP/1.1 200")) {
        throw new IllegalStateException(response);
      }
    }
    return millisSince(start);
  }

  private static double millisSince(long start) {
    return (System.nanoTime() - start) / 1e6;
  }
}
