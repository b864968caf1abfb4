package dev.deliverysdk.spring;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.query.CdnTags;
import dev.deliverysdk.query.DeliveryResponse;
import dev.deliverysdk.query.Query;
import io.micrometer.context.ContextRegistry;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/**
 * What the queries of one web request mean for its response: which tags it has, and whether a
 * shared cache may keep it. Thread-safe.
 */
final class RequestQueries {
  /** The name under which a servlet request or a Reactor context holds its instance. */
  static final String KEY = RequestQueries.class.getName();

  /** A body is held back up to this size, because a view may still run queries as it writes. */
  static final int MAX_HELD_BYTES = 4 * 1024 * 1024;

  static final String CONTEXT_PROPAGATION = "io.micrometer.context.ContextRegistry";

  /** The API's codes for a missing item, type, element and taxonomy group. */
  private static final Set<Integer> MISSING = Set.of(100, 101, 102, 104);

  private static final String PRIVATE = "private, no-store";
  private static final ThreadLocal<@Nullable RequestQueries> CURRENT = new ThreadLocal<>();

  /** CDNs obey these in preference to {@code Cache-Control}. */
  private static final Pattern CDN_CONTROL =
      Pattern.compile("(?i)surrogate-control|edge-control|.+-cache-control");

  private final @Nullable String tagHeader;
  private final Set<String> tags = new HashSet<>();
  private String tagsWritten = "";
  private boolean preview;
  private boolean sentEarly;
  private boolean holdsClient;
  private int started;
  private int answeredFresh;

  RequestQueries(@Nullable String tagHeader) {
    this.tagHeader = tagHeader;
  }

  /**
   * Lets Reactor, RxJava and executors that propagate context carry the request to other threads.
   */
  static void propagate() {
    ClassLoader loader = RequestQueries.class.getClassLoader();
    if (ClassUtils.isPresent(CONTEXT_PROPAGATION, loader)) {
      ContextRegistry.getInstance().registerThreadLocalAccessor(KEY, CURRENT);
    }
    if (ClassUtils.isPresent("io.reactivex.rxjava3.core.Scheduler", loader)) {
      RxPropagation.install();
    }
  }

  /** Those of the request that this thread is working for. */
  static @Nullable RequestQueries current() {
    return CURRENT.get();
  }

  /** Makes these the current ones, and returns what undoes that on the same thread. */
  Runnable enter() {
    RequestQueries outer = CURRENT.get();
    CURRENT.set(this);
    return outer == null ? CURRENT::remove : () -> CURRENT.set(outer);
  }

  void run(Runnable task) {
    Runnable leave = enter();
    try {
      task.run();
    } finally {
      leave.run();
    }
  }

  boolean gathersTags() {
    return tagHeader != null;
  }

  /** The request has a client in hand, and may run queries with it at any time. */
  synchronized void uses(DeliveryClient client) {
    holdsClient = true;
    preview |= client.isPreview();
  }

  synchronized void mayShowDrafts() {
    preview = true;
  }

  synchronized void queryStarted(DeliveryClient client) {
    uses(client);
    started++;
  }

  synchronized <R> R answered(DeliveryResponse<R> response) {
    tags.addAll(response.tags());
    answeredFresh += response.stale() ? 0 : 1;
    return response.value();
  }

  /**
   * That an item is missing is an answer, which holds until the item is published. Any other 404,
   * such as a gateway's, is a failure.
   */
  synchronized void failed(Query<?> query, Throwable failure) {
    if (failure instanceof DeliveryApiException error
        && MISSING.contains(error.errorCode().orElse(0))) {
      tags.addAll(query.tags());
      answeredFresh++;
    }
  }

  /** The headers must leave before the body is complete, so they may lack a later query's tags. */
  synchronized void sendingEarly() {
    sentEarly = true;
  }

  /** Sets the response's headers, given those that it has. It may be called again. */
  synchronized void writeHeaders(
      Collection<String> names,
      Function<String, Collection<String>> get,
      BiConsumer<String, String> set) {
    if (mustNotBeKept()) {
      set.accept("Cache-Control", PRIVATE);
      for (String name : List.copyOf(names)) {
        overruling(name).ifPresent(value -> set.accept(name, value));
      }
    }
    if (tagHeader != null && !preview && !tags.isEmpty()) {
      set.accept(tagHeader, withTags(tagHeader, get.apply(tagHeader)));
    }
  }

  /** The value that a header must have to keep this response out of shared caches, if any. */
  synchronized Optional<String> overruling(String name) {
    if (!mustNotBeKept()) {
      return Optional.empty();
    }
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "cache-control" -> Optional.of(PRIVATE);
      case "x-accel-expires" -> Optional.of("0");
      default -> CDN_CONTROL.matcher(name).matches() ? Optional.of("no-store") : Optional.empty();
    };
  }

  /** No purge is due for a page that was built round a stale, failed or unfinished query. */
  private boolean mustNotBeKept() {
    return preview || (gathersTags() && (answeredFresh < started || (sentEarly && holdsClient)));
  }

  /** Keeps the application's own tags in front, and replaces those that an earlier call wrote. */
  private String withTags(String header, Collection<String> present) {
    // Cloudflare's Cache-Tag takes commas, and the others spaces.
    String separator = header.matches("(?i).*cache-tags?") ? "," : " ";
    String own = String.join(separator, present).replace(tagsWritten, "");
    tagsWritten =
        (own.isEmpty() ? "" : separator) + CdnTags.headerValue(tags).replace(" ", separator);
    return own + tagsWritten;
  }
}
