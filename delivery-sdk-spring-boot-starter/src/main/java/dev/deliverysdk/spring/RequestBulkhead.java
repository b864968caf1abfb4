package dev.deliverysdk.spring;

import static java.util.Objects.requireNonNull;

import dev.deliverysdk.retry.DeliveryRetryPolicy;
import dev.failsafe.Bulkhead;
import dev.failsafe.BulkheadConfig;
import dev.failsafe.spi.PolicyExecutor;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ApplicationContext;
import org.springframework.util.ClassUtils;
import org.springframework.web.context.request.RequestContextHolder;

/**
 * A bulkhead that counts only threads that are serving a web request. A batch job has threads of
 * its own, so it neither fails for lack of a permit nor takes the visitors' permits.
 */
final class RequestBulkhead implements Bulkhead<Object> {
  /** What Spring Boot gives both Tomcat and Jetty. */
  private static final int DEFAULT_SERVER_THREADS = 200;

  private static final int FIRST_JAVA_WITH_VIRTUAL_THREADS = 21;

  private final Bulkhead<Object> permits;

  private RequestBulkhead(int size) {
    this.permits = Bulkhead.of(size);
  }

  static Optional<Bulkhead<Object>> of(@Nullable String setting, ApplicationContext context) {
    int size =
        setting == null
            ? defaultSize(context)
            : SettingException.check(
                "max-waiting-threads", () -> DeliveryProperties.count(setting));
    if (size == 0) {
      throw SettingException.of(
          "max-waiting-threads", "Write a whole number from 1 up, or unlimited.");
    }
    return size == DeliveryRetryPolicy.UNLIMITED
        ? Optional.empty()
        : Optional.of(new RequestBulkhead(size));
  }

  private static int defaultSize(ApplicationContext context) {
    Binder settings = Binder.get(context.getEnvironment());
    if (settings.bind("spring.threads.virtual.enabled", Boolean.class).orElseGet(() -> false)
        && Runtime.version().feature() >= FIRST_JAVA_WITH_VIRTUAL_THREADS) {
      return DeliveryRetryPolicy.UNLIMITED;
    }
    // In the order in which Boot looks for a server.
    String threads = "server.tomcat.threads.max";
    int usual = DEFAULT_SERVER_THREADS;
    if (!has(context, "org.apache.catalina.startup.Tomcat")) {
      threads = "server.jetty.threads.max";
      if (has(context, "io.undertow.Undertow")) {
        threads = "server.undertow.threads.worker";
        usual = 8 * Math.max(2, Runtime.getRuntime().availableProcessors());
      }
    }
    return Math.max(1, requireNonNull(settings.bind(threads, Integer.class).orElse(usual)) / 4);
  }

  private static boolean has(ApplicationContext context, String className) {
    return ClassUtils.isPresent(className, context.getClassLoader());
  }

  private static boolean servesRequest() {
    return RequestContextHolder.getRequestAttributes() != null;
  }

  @Override
  public boolean tryAcquirePermit() {
    return !servesRequest() || permits.tryAcquirePermit();
  }

  @Override
  public boolean tryAcquirePermit(Duration wait) throws InterruptedException {
    return !servesRequest() || permits.tryAcquirePermit(wait);
  }

  @Override
  public void acquirePermit() throws InterruptedException {
    if (servesRequest()) {
      permits.acquirePermit();
    }
  }

  @Override
  public void releasePermit() {
    if (servesRequest()) {
      permits.releasePermit();
    }
  }

  @Override
  public BulkheadConfig<Object> getConfig() {
    return permits.getConfig();
  }

  @Override
  public PolicyExecutor<Object> toExecutor(int policyIndex) {
    return permits.toExecutor(policyIndex);
  }
}
