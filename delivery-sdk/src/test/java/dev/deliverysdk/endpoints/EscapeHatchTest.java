package dev.deliverysdk.endpoints;

import static dev.deliverysdk.support.Answer.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Server;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EscapeHatchTest {
  @AutoClose private final Server server = new Server();
  private final DeliveryClient client =
      server.client(builder -> builder.retryPolicy(Server.quickRetries().build()));

  @Test
  void anUnknownParameterArrivesOnceAndExactly() {
    client.fetch(
        Query.item("hello")
            .parameter("a&b", "old")
            .parameter("a&b", "R&D + ž#")
            .parameter("bare", ""));

    assertThat(server.lastRequest().parameters()).containsExactly("a&b=R&D + ž#", "bare");
  }

  @ParameterizedTest
  @ValueSource(strings = {" ", "skip", "Limit"})
  void aParameterThatWouldUpsetPagingOrHasNoNameIsRefused(String name) {
    assertThatIllegalArgumentException().isThrownBy(() -> Query.items().parameter(name, "1"));
  }

  @Test
  void rawJsonIsTheBodyForTheSameRequest() {
    String body = "{ \"items\" : [ ],\n \"new\": 1.50, \"text\": \"ž\" }";
    server.answer(json(body));

    assertThat(client.fetch(Query.items().skip(4).limit(2).rawJson())).isEqualTo(body);
    assertThat(server.lastRequest().parameters()).containsExactly("skip=4", "limit=2");
  }

  @Test
  void rawJsonIsNeverCutShortOrAnErrorPage() {
    server.answer(
        Answer.raw("HTTP/1.1 200 OK\r\n\r\n{\"items\":["), json("{}"), json("<html>Log in</html>"));

    assertThat(client.fetch(Query.items().rawJson())).isEqualTo("{}");
    assertThatThrownBy(() -> client.fetch(Query.items().rawJson()))
        .isInstanceOf(DeliveryMappingException.class);
  }
}
