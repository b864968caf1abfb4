package dev.deliverysdk;

import static dev.deliverysdk.support.Answer.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Note;
import dev.deliverysdk.support.Server;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
  private static final Query<Note> HELLO = Query.item("hello", Note.class);

  @AutoClose private final Server server = new Server();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "null",
        "[]",
        "{}",
        "42",
        "<html>Sign in to the Wi-Fi</html>",
        "{\"item\":null,\"items\":null}",
        "{\"item\":{},\"items\":[{}]}",
        "{\"item\":[],\"items\":{}}",
        "{\"item\":{\"system\":{}},\"items\":[null]}",
        "{\"message\":\"hi\"}",
        "\0\0\0{"
      })
  void aSuccessThatIsNotTheExpectedJsonIsAnError(String body) {
    server.answer(json(body));
    DeliveryClient client = server.client();

    for (Query<?> query :
        List.of(HELLO, Query.item("a").optional(), Query.items(), Query.feed(Note.class).first())) {
      assertThatThrownBy(() -> client.fetch(query))
          .isInstanceOf(DeliveryMappingException.class)
          .hasMessageContaining("1 attempt");
    }
  }

  @Test
  void aFullPageWithNoPaginationIsNotTakenForTheEnd() {
    server.answer(json("{\"items\":[" + Content.note("a") + "]}"));

    assertThatThrownBy(() -> server.client().stream(Query.items().pageSize(1)).toList())
        .hasMessageContaining("whether more pages follow");
  }

  @Test
  void anAbsurdNumberIsAMappingError() {
    server.answer(
        json(
            Content.single(
                Content.item("a", "a", Content.element("n", "number", "1e99999999999")))));

    assertThatThrownBy(() -> server.client().fetch(Query.item("a")))
        .isInstanceOf(DeliveryMappingException.class);
  }

  @Test
  void theBodyLimitCanBeSet() {
    assertThatThrownBy(() -> server.client(b -> b.maxResponseBytes(100)).fetch(HELLO))
        .isInstanceOf(DeliveryTransportException.class)
        .hasMessageContainingAll("100 bytes", "maxResponseBytes", "1 attempt");
  }

  @Test
  void oversizedRepliesAreRefusedInASmallHeap() throws Exception {
    byte[] spaces = " ".repeat(1 << 20).getBytes(UTF_8);
    ByteArrayOutputStream bomb = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bomb)) {
      for (int i = 0; i < 100; i++) {
        out.write(spaces);
      }
    }
    server.answer(
        Answer.raw("HTTP/1.1 200 OK\r\nContent-Length: 9999999999\r\n\r\n"),
        endless("HTTP/1.1 200 OK\r\n\r\n", spaces),
        Answer.bytes(200, bomb.toByteArray(), "Content-Encoding: gzip"),
        endless("HTTP/1.1 200 OK\r\nX-Long: ", spaces),
        endless("HTTP/1.1 200 OK\r\n", "X-Many: 1\r\n".getBytes(UTF_8)),
        json("{\"new\":" + "[".repeat(100_000)),
        json(
            Content.single(
                Content.item("note", "hello", Content.text("title", "x".repeat(5_000_000))))),
        Answer.note("hello"));

    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-cp",
                System.getProperty("java.class.path"),
                Child.class.getName(),
                server.url().toString())
            .redirectErrorStream(true)
            .start();
    List<String> lines =
        child.inputReader(UTF_8).lines().filter(line -> !line.contains("retrying in")).toList();

    assertThat(child.waitFor()).as("it ends although its client was never closed").isZero();
    assertThat(lines).hasSize(8).endsWith("hello");
    assertThat(lines.subList(0, 7))
        .allMatch(line -> line.contains("limit") && line.endsWith("1 attempt: not retryable]"));
  }

  private static Answer endless(String head, byte[] filler) {
    return (request, socket) -> {
      socket.getOutputStream().write(head.getBytes(UTF_8));
      while (true) {
        socket.getOutputStream().write(filler);
      }
    };
  }

  static final class Child {
    private Child() {}

    public static void main(String[] args) {
      DeliveryClient client =
          DeliveryClient.builder()
              .environmentId(Server.ENVIRONMENT)
              .baseUrl(URI.create(args[0]))
              .build();
      for (int i = 0; i < 8; i++) {
        try {
          System.out.println(client.fetch(Query.item("hello", Note.class)).title());
        } catch (DeliveryException e) {
          System.out.println(e.getMessage());
        }
      }
    }
  }
}
