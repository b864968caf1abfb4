package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.Asset;
import dev.deliverysdk.internal.wire.AssetUrls;
import java.net.URI;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One client's rules for turning content into models. Equal rules give equal results. */
public final class Mapping {
  private static final Logger LOG = LoggerFactory.getLogger("dev.deliverysdk.mapping");

  private final Settings settings;
  private final boolean skipsUnfit;
  private final Set<List<Object>> logged;

  private record Settings(
      Map<String, ModelPlan> registered,
      boolean onlyImmutableModels,
      boolean strict,
      Optional<URI> assetDomain,
      @Nullable String renditionPreset) {}

  public Mapping(Collection<Class<?>> models, boolean strict, @Nullable URI assetDomain) {
    this(models, strict, assetDomain, null);
  }

  public Mapping(
      Collection<Class<?>> models,
      boolean strict,
      @Nullable URI assetDomain,
      @Nullable String renditionPreset) {
    this(
        new Settings(
            byType(models),
            models.stream().map(Model::of).allMatch(Model::isImmutable),
            strict,
            Optional.ofNullable(assetDomain),
            renditionPreset),
        false,
        ConcurrentHashMap.newKeySet());
  }

  private Mapping(Settings settings, boolean skipsUnfit, Set<List<Object>> logged) {
    this.settings = settings;
    this.skipsUnfit = skipsUnfit;
    this.logged = logged;
  }

  /**
   * Checks models before they are registered.
   *
   * @throws IllegalArgumentException if a class is no model, or two share a content type
   */
  public static void check(Collection<Class<?>> models) {
    byType(models);
  }

  private static Map<String, ModelPlan> byType(Collection<Class<?>> models) {
    Map<String, ModelPlan> plans = new HashMap<>();
    for (Class<?> model : models) {
      if (Model.isOpen(model)) {
        throw new IllegalArgumentException(
            model.getName() + " is neither a class of your own nor a sealed type of such classes.");
      }
      Model.of(model).plans().values().forEach(plan -> ModelPlan.addByType(plans, plan));
    }
    return plans;
  }

  /** The same rules, for a query that leaves out the items that do not fit. */
  Mapping skippingUnfit() {
    return new Mapping(settings, true, logged);
  }

  boolean skipsUnfit() {
    return skipsUnfit;
  }

  boolean isStrict() {
    return settings.strict();
  }

  Optional<URI> assetDomain() {
    return settings.assetDomain();
  }

  /** The URL that an asset is served from, given the one delivered. */
  String assetUrl(String url) {
    return assetDomain().isEmpty() ? url : AssetUrls.onDomain(assetDomain().get(), url);
  }

  /**
   * The asset with the URL and size of the editor's crop for the client's preset, if it has one.
   */
  Asset cropped(Asset asset) {
    String preset = settings.renditionPreset();
    Asset.Rendition crop = preset == null ? null : asset.renditions().get(preset);
    if (crop == null || crop.query().isEmpty()) {
      return asset;
    }
    return new Asset(
        asset.name(),
        asset.description(),
        asset.type(),
        asset.size(),
        asset.url() + (asset.url().contains("?") ? "&" : "?") + crop.query(),
        crop.width() > 0 ? OptionalInt.of(crop.width()) : OptionalInt.empty(),
        crop.height() > 0 ? OptionalInt.of(crop.height()) : OptionalInt.empty(),
        asset.renditions());
  }

  boolean hasOnlyImmutableModels() {
    return settings.onlyImmutableModels();
  }

  @Nullable ModelPlan registered(String contentType) {
    return settings.registered().get(contentType);
  }

  /** Logs a problem the first time that it comes up in this place and with this subject. */
  void logOnce(Object place, String subject, Supplier<String> problem) {
    if (logged.add(List.of(place, subject))) {
      LOG.warn("{}: {}", place, problem.get());
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Mapping mapping
        && settings.equals(mapping.settings)
        && skipsUnfit == mapping.skipsUnfit;
  }

  @Override
  public int hashCode() {
    return settings.hashCode();
  }
}
