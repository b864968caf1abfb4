package dev.deliverysdk.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Server;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;

/** Which client a request gets, and what it asks of that client. */
class RequestClientsTest {
  @AutoClose private final Server api = new Server();

  @Test
  void aVisitorNeverGetsAPrimaryClientThatGivesDrafts() {
    WebApplicationContextRunner allPreview =
        new WebApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(DeliveryAutoConfiguration.class))
            .withPropertyValues(
                "delivery.environment-id=" + Server.ENVIRONMENT, "delivery.base-url=" + api.url())
            .withBean(
                DeliveryClientCustomizer.class, () -> builder -> builder.previewApiKey(Apps.KEY));
    allPreview.run(
        app ->
            assertThat(app.getBean(RequestClients.class).forRequest(null, false).isPreview())
                .isTrue());
    allPreview
        .withBean(PreviewRule.class, () -> request -> false)
        .run(
            app ->
                assertThatIllegalStateException()
                    .isThrownBy(
                        () ->
                            app.getBean(RequestClients.class)
                                .forRequest(new RequestQueries(null), false))
                    .withMessageContaining("delivery.preview-api-key"));
  }

  @Test
  void withNoTagHeaderNoQueryIsAskedForItsTags() {
    List<Object> queries = new ArrayList<>();
    DeliveryClient real = api.client();
    DeliveryClient spy =
        (DeliveryClient)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {DeliveryClient.class},
                (proxy, method, arguments) -> {
                  if (arguments != null) {
                    queries.add(arguments[0]);
                  }
                  return method.invoke(real, arguments);
                });
    DeliveryClient client = new RecordingClient(spy, new RequestQueries(null));
    client.fetch(Query.item("hello"));
    client.fetchAsync(Query.item("hello")).join();
    assertThat(queries).containsExactly(Query.item("hello"), Query.item("hello"));
  }
}
