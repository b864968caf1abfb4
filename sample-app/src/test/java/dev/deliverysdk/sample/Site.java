package dev.deliverysdk.sample;

import dev.deliverysdk.testkit.LocalDeliveryApi;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.context.ConfigurableApplicationContext;

/** The whole site, running on a free port of loopback. */
record Site(ConfigurableApplicationContext context) implements AutoCloseable {
  /** It holds what Spring would expand, and is too long for bcrypt. */
  static final String PASSWORD = "#{tide} ${y} " + "ebb and flow ".repeat(3) + UUID.randomUUID();

  static final String LIGHTHOUSE = "/articles/lighthouse/the-lighthouse-that-keeps-its-own-hours";
  static final String DRAFT = "/articles/island/the-island-that-wasnt-there-on-monday";

  /** The site's own limits are for a quick machine, and a test must pass on a slow one too. */
  private static final List<String> DEFAULTS =
      List.of(
          "server.port=0",
          "delivery.timeout=50s",
          "delivery.attempt-timeout=30s",
          "delivery.cache.patience=30s");

  static Site start(String... settings) {
    Map<String, String> arguments = new HashMap<>();
    Stream.concat(DEFAULTS.stream(), Stream.of(settings))
        .forEach(setting -> arguments.put(setting.split("=", 2)[0], "--" + setting));
    return new Site(SampleApplication.start(arguments.values().toArray(String[]::new)));
  }

  static Site withEditor() {
    Site site = start("magazine.editor-password=" + PASSWORD + "\r\n");
    site.api().faults().clear();
    return site;
  }

  /** The site with an environment ID, for which a local API of the test's own stands in. */
  static Site on(LocalDeliveryApi api, String... settings) {
    return start(
        Stream.concat(
                Stream.of(
                    "server.address=127.0.0.1",
                    "delivery.environment-id=" + api.environmentId(),
                    "delivery.base-url=" + api.baseUrl(),
                    "delivery.retry.max-retries=0"),
                Stream.of(settings))
            .toArray(String[]::new));
  }

  String url(String path) {
    return "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port") + path;
  }

  LocalDeliveryApi api() {
    return context.getBean(LocalDeliveryApi.class);
  }

  @Override
  public void close() {
    context.close();
  }
}
