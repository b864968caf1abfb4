package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.internal.wire.AssetUrls;
import java.net.URI;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One client's rules for turning content into models. */
public final class Mapping {
  private static final Logger LOG = LoggerFactory.getLogger("dev.deliverysdk.mapping");

  private final Map<String, RecordPlan> registered;
  private final boolean strict;
  private final Optional<URI> assetDomain;
  private final Set<List<Object>> reported = ConcurrentHashMap.newKeySet();

  public Mapping(Collection<Class<?>> models, boolean strict, @Nullable URI assetDomain) {
    this.assetDomain = Optional.ofNullable(assetDomain);
    this.registered = byType(models);
    this.strict = strict;
  }

  /**
   * Checks models before they are registered.
   *
   * @throws IllegalArgumentException if a class is no model, or two share a content type
   */
  public static void check(Collection<Class<?>> models) {
    byType(models);
  }

  private static Map<String, RecordPlan> byType(Collection<Class<?>> models) {
    Map<String, RecordPlan> plans = new HashMap<>();
    for (Class<?> model : models) {
      if (Model.isOpen(model)) {
        throw new IllegalArgumentException(
            model.getName() + " is neither a record nor a sealed interface of records.");
      }
      Model.of(model).plans().values().forEach(plan -> RecordPlan.addByType(plans, plan));
    }
    return plans;
  }

  boolean isStrict() {
    return strict;
  }

  Optional<URI> assetDomain() {
    return assetDomain;
  }

  /** The URL that an asset is served from, given the one delivered. */
  String assetUrl(String url) {
    return assetDomain.isEmpty() ? url : AssetUrls.onDomain(assetDomain.get(), url);
  }

  @Nullable RecordPlan registered(String contentType) {
    return registered.get(contentType);
  }

  /**
   * Reports content that an editor changed under a model. The site should stay up, so this logs
   * once per component and subject, unless models are strict.
   */
  void reportDrift(RecordField component, String subject, Supplier<String> problem) {
    if (strict) {
      throw component.misfit(problem.get(), null);
    }
    if (reported.add(List.of(component, subject))) {
      LOG.warn("{}: {}", component, problem.get());
    }
  }
}
