package dev.deliverysdk.query;

import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.internal.engine.Fetched;
import dev.deliverysdk.internal.engine.Fetcher;
import dev.deliverysdk.internal.engine.Operation;
import dev.deliverysdk.internal.mapping.Model;
import dev.deliverysdk.internal.mapping.RawDecoder;
import dev.deliverysdk.internal.wire.Endpoint;
import dev.deliverysdk.internal.wire.Pair;
import dev.deliverysdk.internal.wire.Request;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * What to fetch, and how to read it as an {@code R}. Queries are immutable, thread-safe values that
 * know nothing of any client: each method returns a new query, so they can be kept in constants.
 *
 * <pre>{@code
 * var recent = Query.items(Article.class).orderBy(Field.dateTime("post_date").desc()).limit(10);
 * List<Article> articles = client.fetch(recent).items();
 * }</pre>
 *
 * <p>A model is a record, a sealed interface of records, {@link ContentItem}, or {@code Object} for
 * the client's registered models. A class that cannot be one, like any argument that the API cannot
 * express, throws {@link IllegalArgumentException}.
 */
public abstract class Query<R> {
  static {
    Operation.OF_QUERY.provide(query -> ((Query<?>) query).operation());
  }

  final Request request;

  Query(Request request) {
    this.request = request;
  }

  /** One item, untyped. */
  public static ItemQuery<ContentItem> item(String codename) {
    return item(codename, ContentItem.class);
  }

  /** One item, as a model. */
  public static <T> ItemQuery<T> item(String codename, Class<T> model) {
    return new ItemQuery<>(Request.to(Endpoint.ITEM, codename), Model.of(model));
  }

  /** Items of any type, untyped. */
  public static ItemsQuery<ContentItem> items() {
    return items(ContentItem.class);
  }

  /** The items of a model's content types. */
  public static <T> ItemsQuery<T> items(Class<T> model) {
    Model<T> checked = Model.of(model);
    return new ItemsQuery<>(listing(Endpoint.ITEMS, checked), Window.ALL, checked);
  }

  /** Every item, untyped, for exports. */
  public static FeedQuery<ContentItem> feed() {
    return feed(ContentItem.class);
  }

  /** Every item of a model's content types, for exports. */
  public static <T> FeedQuery<T> feed(Class<T> model) {
    Model<T> checked = Model.of(model);
    return new FeedQuery<>(listing(Endpoint.ITEMS_FEED, checked), Window.ALL, checked);
  }

  /** One content type. */
  public static TypeQuery type(String codename) {
    return new TypeQuery(Request.to(Endpoint.TYPE, codename));
  }

  /** The content types. */
  public static TypesQuery types() {
    return new TypesQuery(Request.to(Endpoint.TYPES), Window.ALL);
  }

  /** One element of a content type, by the codenames of both. */
  public static ElementQuery element(String type, String element) {
    return new ElementQuery(Request.to(Endpoint.TYPE_ELEMENT, type, element));
  }

  /** One taxonomy group. */
  public static TaxonomyQuery taxonomy(String codename) {
    return new TaxonomyQuery(Request.to(Endpoint.TAXONOMY, codename));
  }

  /** The taxonomy groups. */
  public static TaxonomiesQuery taxonomies() {
    return new TaxonomiesQuery(Request.to(Endpoint.TAXONOMIES), Window.ALL);
  }

  /** The active languages. */
  public static LanguagesQuery languages() {
    return new LanguagesQuery(Request.to(Endpoint.LANGUAGES), Window.ALL);
  }

  /** The items that link, embed or hyperlink an item, even one that is archived or deleted. */
  public static UsedInQuery itemUsedIn(String codename) {
    return new UsedInQuery(Request.to(Endpoint.ITEM_USED_IN, codename), Window.ALL);
  }

  /** The items that hold an asset in an asset element, or show or link it in rich text. */
  public static UsedInQuery assetUsedIn(String codename) {
    return new UsedInQuery(Request.to(Endpoint.ASSET_USED_IN, codename), Window.ALL);
  }

  /** A first Sync token, and no changes. Take it before exporting, so that nothing is missed. */
  public static SyncQuery syncInit() {
    return new SyncQuery(Request.to(Endpoint.SYNC_INIT));
  }

  /** The next changes since the {@link SyncPage#token()} of an earlier page was issued. */
  public static SyncQuery sync(String token) {
    return new SyncQuery(Edits.continuation(Request.to(Endpoint.SYNC), token));
  }

  /** Gives the result together with how it was obtained. */
  public final Query<DeliveryResponse<R>> withResponse() {
    return new Variation<>(
        this,
        "withResponse",
        fetcher -> {
          RecordingFetcher recording = new RecordingFetcher(fetcher);
          return run(recording).thenApply(recording::responseOf);
        });
  }

  private Operation<R> operation() {
    return this::run;
  }

  abstract CompletableFuture<R> run(Fetcher fetcher);

  /** The request as it is sent, with what paging adds to it. */
  Request firstRequest() {
    return request;
  }

  final Query<String> raw() {
    return new Variation<>(
        this,
        "rawJson",
        fetcher -> fetcher.fetch(firstRequest(), new RawDecoder()).thenApply(Fetched::value));
  }

  /** What, beside its class and request, tells this query from others. */
  abstract Object details();

  /**
   * This query with another request. Only queries that implement {@link RequestOptions} need it.
   */
  Query<R> with(Request changed) {
    throw new UnsupportedOperationException();
  }

  @Override
  @SuppressWarnings("EqualsGetClass") // Kinds of query differ in what they return.
  public final boolean equals(@Nullable Object other) {
    return other instanceof Query<?> query
        && getClass() == query.getClass()
        && request.equals(query.request)
        && details().equals(query.details());
  }

  @Override
  public final int hashCode() {
    return request.hashCode();
  }

  /** The method and path, with no query string. */
  @Override
  public final String toString() {
    return request.toString();
  }

  private static Request listing(Endpoint endpoint, Model<?> model) {
    Request request = Request.to(endpoint);
    Set<String> types = model.contentTypes();
    if (types.isEmpty() && !model.fitsAll()) {
      throw new IllegalArgumentException(
          model + " does not say which content types it stands for. Seal it.");
    }
    return switch (types.size()) {
      case 0 -> request;
      case 1 -> request.plus(new Pair("system.type", types.iterator().next()));
      default -> Field.TYPE.in(types).addTo(request);
    };
  }
}
