package dev.deliverysdk.testkit;

import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Runs a {@link LocalDeliveryApi} around JUnit Jupiter 5 or 6 tests, and passes it to any method
 * that has a parameter of that type.
 *
 * <pre>
 * &#64;RegisterExtension
 * static LocalDeliveryApiExtension local =
 *     LocalDeliveryApiExtension.of(LocalDeliveryApi.builder().classpathContent("content"));
 * </pre>
 *
 * <p>In a static field, or with {@code @ExtendWith}, one server serves the class and is {@linkplain
 * LocalDeliveryApi#reset reset} before each test, so those tests must not run in parallel. In an
 * instance field, each test has its own server.
 */
public final class LocalDeliveryApiExtension
    implements BeforeAllCallback,
        BeforeEachCallback,
        AfterEachCallback,
        AfterAllCallback,
        ParameterResolver {
  private final LocalDeliveryApiBuilder builder;
  private volatile @Nullable LocalDeliveryApi api;
  // The class or test that started the server. Nested classes and their tests share it.
  private volatile String owner = "";

  /** For {@code @ExtendWith}: an API with no content. */
  public LocalDeliveryApiExtension() {
    this(LocalDeliveryApi.builder());
  }

  private LocalDeliveryApiExtension(LocalDeliveryApiBuilder builder) {
    this.builder = builder;
  }

  /** For {@code @RegisterExtension}: the API that this builder describes. */
  public static LocalDeliveryApiExtension of(LocalDeliveryApiBuilder builder) {
    return new LocalDeliveryApiExtension(builder);
  }

  /** The running API. Throws {@link IllegalStateException} before and after the tests. */
  public LocalDeliveryApi api() {
    LocalDeliveryApi running = api;
    if (running == null) {
      throw new IllegalStateException(
          "The local Delivery API runs only during tests. Is the field marked @RegisterExtension, and static if @BeforeAll uses it?");
    }
    return running;
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    if (api == null) {
      start(context);
    }
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    if (api == null) {
      start(context);
    } else {
      api().reset();
    }
  }

  @Override
  public void afterEach(ExtensionContext context) {
    stopIfOwnedBy(context);
  }

  @Override
  public void afterAll(ExtensionContext context) {
    stopIfOwnedBy(context);
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == LocalDeliveryApi.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return api();
  }

  private void start(ExtensionContext context) {
    api = builder.start();
    owner = context.getUniqueId();
  }

  private void stopIfOwnedBy(ExtensionContext context) {
    if (owner.equals(context.getUniqueId())) {
      api().close();
      api = null;
      owner = "";
    }
  }
}
