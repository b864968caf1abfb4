package dev.deliverysdk.testkit;

import java.net.URI;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A Delivery API on loopback, with content that a test gives and edits. It follows the published
 * contract and has not been compared with the live service.
 *
 * <pre>{@code
 * try (LocalDeliveryApi api = LocalDeliveryApi.builder().content(folder).start()) {
 *   URI items = URI.create(api.environmentUrl() + "/items");
 * }
 * }</pre>
 *
 * <p>Thread-safe. Each edit is atomic, is visible when its method returns, and reaches sync and the
 * webhooks in order. An edit that makes no sense, such as one to an unknown item, throws {@link
 * IllegalArgumentException} and changes nothing.
 */
public final class LocalDeliveryApi implements AutoCloseable {
  private final HttpFront front;
  private final URI baseUrl;
  private final String environmentId;
  private final Faults faults;
  private final @Nullable Cdn cdn;
  private final Journal journal;
  private final Webhooks webhooks;
  private final AssetFiles assets;
  private final Environment environment;

  LocalDeliveryApi(Settings settings, Seed seed, @Nullable Cdn cdn, int port, int requestsKept) {
    this.cdn = cdn;
    environmentId = settings.environmentId();
    journal = new Journal(requestsKept);
    webhooks = new Webhooks(environmentId);
    front = new HttpFront(port);
    faults = new Faults(front);
    try {
      front.listen();
      baseUrl = front.baseUrl();
      AssetFiles files = new AssetFiles(seed.files, baseUrl);
      assets = files;
      environment = new Environment(() -> new Content(seed, files), webhooks);
      front.serve(
          new Dispatcher(new Router(settings, environment, baseUrl), assets, faults, cdn, journal));
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** A builder whose defaults give an empty, public environment on a free port. */
  public static LocalDeliveryApiBuilder builder() {
    return new LocalDeliveryApiBuilder();
  }

  /**
   * Stands for the API's host. A request with a key that is for preview alone gets preview content.
   */
  public URI baseUrl() {
    return baseUrl;
  }

  /** Stands for the preview host, which refuses any request without the preview key. */
  public URI previewBaseUrl() {
    return URI.create(baseUrl + "/" + Router.PREVIEW_PATH);
  }

  /** The ID of the one environment that this API has. */
  public String environmentId() {
    return environmentId;
  }

  /** The base URL and the environment ID, ready for a path such as {@code /items}. */
  public URI environmentUrl() {
    return URI.create(baseUrl + "/" + environmentId);
  }

  /** Where an asset file is served. Throws {@link IllegalArgumentException} if there is none. */
  public URI assetUrl(String name) {
    return assets.url(name);
  }

  /** Publishes a variant, in place of any published version or draft in its language. */
  public Edit publish(TestItem item) {
    return save(item.workflowStep(Variant.PUBLISHED_STEP).variant());
  }

  /**
   * Publishes the latest version of an item, such as a draft or an unpublished one, in all
   * languages.
   */
  public Edit publish(String codename) {
    return environment.edit(content -> content.publishLatest(codename));
  }

  /** Saves a version that only preview shows, in the step {@code draft} unless it has another. */
  public Edit saveDraft(TestItem item) {
    return save((item.variant().isPublished() ? item.workflowStep("draft") : item).variant());
  }

  /**
   * Edits the published variant in the default language, and publishes the result. Requests wait
   * while the function runs, so it must not send any.
   */
  public Edit change(String codename, UnaryOperator<TestItem> edit) {
    return environment.edit(content -> content.change(codename, null, edit));
  }

  /** Edits the published variant in a language, and publishes the result. */
  public Edit change(String codename, String language, UnaryOperator<TestItem> edit) {
    return environment.edit(content -> content.change(codename, language, edit));
  }

  /** Changes an item's codename. Its ID stays, and the items that refer to it follow. */
  public Edit rename(String codename, String newCodename) {
    return environment.edit(content -> content.rename(codename, newCodename));
  }

  /**
   * Unpublishes an item in all languages. Preview then shows it as archived, or shows its draft.
   */
  public Edit unpublish(String codename) {
    return environment.edit(content -> content.unpublish(codename, null));
  }

  /** Unpublishes an item in one language. */
  public Edit unpublish(String codename, String language) {
    return environment.edit(content -> content.unpublish(codename, language));
  }

  /** Deletes an item in all languages, from preview too. */
  public Edit delete(String codename) {
    return environment.edit(content -> content.delete(codename));
  }

  /**
   * Sends later edits of published content to a URL, signed with a secret. Each is sent once;
   * {@link Edit} tells how it went. Giving a URL again changes its secret.
   */
  public void addWebhook(URI url, String secret) {
    webhooks.add(Slot.PUBLISHED, url, secret);
  }

  /** Like {@link #addWebhook}, for the content that preview shows. */
  public void addPreviewWebhook(URI url, String secret) {
    webhooks.add(Slot.PREVIEW, url, secret);
  }

  /** The switches for failures, throttling and latency. */
  public Faults faults() {
    return faults;
  }

  /**
   * The latest API requests, oldest first, without those for asset files. A request is listed as
   * soon as its answer is decided, even if that is then held back.
   */
  public List<ReceivedRequest> requests() {
    return journal.latest();
  }

  /** How many API requests have arrived, including those that {@link #requests} no longer holds. */
  public long requestCount() {
    return journal.count();
  }

  /**
   * How many requests have come up against the rate limits, refused or not: all but those that the
   * CDN or a fault answered.
   */
  public long uncachedRequestCount() {
    return journal.charged();
  }

  /** Forgets the requests and their counts. */
  public void clearRequests() {
    journal.clear();
  }

  /**
   * Goes back to the start: the first content, and no webhooks, faults, requests, CDN copies or
   * sync tokens.
   */
  public void reset() {
    webhooks.removeAll();
    faults.clear();
    environment.reset();
    journal.clear();
    if (cdn != null) {
      cdn.clear();
    }
  }

  /** Stops for good. Open connections are dropped, and webhooks that are on their way fail. */
  @Override
  public void close() {
    front.close(faults::goDown);
    webhooks.removeAll();
  }

  private Edit save(Variant variant) {
    return environment.edit(content -> content.save(variant, Json.now()));
  }
}
