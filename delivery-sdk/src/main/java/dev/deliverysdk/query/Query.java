package dev.deliverysdk.query;

import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.internal.engine.Fetcher;
import dev.deliverysdk.internal.engine.Operation;
import dev.deliverysdk.internal.mapping.Dependencies;
import dev.deliverysdk.internal.mapping.Model;
import dev.deliverysdk.internal.wire.Durations;
import dev.deliverysdk.internal.wire.Endpoint;
import dev.deliverysdk.internal.wire.Pair;
import dev.deliverysdk.internal.wire.Request;
import dev.deliverysdk.internal.wire.TagNames;
import dev.deliverysdk.schema.ContentType;
import dev.deliverysdk.schema.ElementDefinition;
import dev.deliverysdk.schema.Language;
import dev.deliverysdk.schema.TaxonomyGroup;
import java.time.Duration;
import java.util.List;
import java.util.Map;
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
public sealed class Query<R> permits ItemQuery, PagedQuery, SchemaQuery {
  static {
    Operation.OF_QUERY.provide(query -> ((Query<?>) query).operation());
  }

  final Request request;
  private final Plan<R> plan;

  Query(Request request, Plan<R> plan) {
    this.request = request;
    this.plan = plan;
  }

  /** One item, untyped. */
  public static ItemQuery<ContentItem> item(String codename) {
    return item(codename, ContentItem.class);
  }

  /** One item, as a model. */
  public static <T> ItemQuery<T> item(String codename, Class<T> model) {
    var unused = Model.of(model);
    return new ItemQuery<>(Request.to(Endpoint.ITEM, codename), new Plans.One<>(model));
  }

  /** Items of any type, untyped. */
  public static ItemsQuery<ContentItem> items() {
    return items(ContentItem.class);
  }

  /** The items of a model's content types. */
  public static <T> ItemsQuery<T> items(Class<T> model) {
    return new ItemsQuery<>(listing(Endpoint.ITEMS, Model.of(model)), all(model));
  }

  /** Every item, untyped, for exports. */
  public static FeedQuery<ContentItem> feed() {
    return feed(ContentItem.class);
  }

  /** Every item of a model's content types, for exports. */
  public static <T> FeedQuery<T> feed(Class<T> model) {
    return new FeedQuery<>(listing(Endpoint.ITEMS_FEED, Model.of(model)), all(model));
  }

  /** One content type. */
  public static SchemaQuery<ContentType> type(String codename) {
    return new SchemaQuery<>(
        Request.to(Endpoint.TYPE, codename), new Plans.One<>(ContentType.class));
  }

  /** The content types. */
  public static SchemaListQuery<ContentType> types() {
    return new SchemaListQuery<>(Request.to(Endpoint.TYPES), all(ContentType.class));
  }

  /** One element of a content type, by the codenames of both. */
  public static SchemaQuery<ElementDefinition> element(String type, String element) {
    return new SchemaQuery<>(
        Request.to(Endpoint.TYPE_ELEMENT, type, element), new Plans.One<>(ElementDefinition.class));
  }

  /** One taxonomy group. */
  public static SchemaQuery<TaxonomyGroup> taxonomy(String codename) {
    return new SchemaQuery<>(
        Request.to(Endpoint.TAXONOMY, codename), new Plans.One<>(TaxonomyGroup.class));
  }

  /** The taxonomy groups. */
  public static SchemaListQuery<TaxonomyGroup> taxonomies() {
    return new SchemaListQuery<>(Request.to(Endpoint.TAXONOMIES), all(TaxonomyGroup.class));
  }

  /** The active languages. */
  public static SchemaListQuery<Language> languages() {
    return new SchemaListQuery<>(Request.to(Endpoint.LANGUAGES), all(Language.class));
  }

  /** The items that link, embed or hyperlink an item, even one that is archived or deleted. */
  public static UsedInQuery itemUsedIn(String codename) {
    return new UsedInQuery(Request.to(Endpoint.ITEM_USED_IN, codename).checked(), PageRange.ALL);
  }

  /** The items that hold an asset in an asset element, or show or link it in rich text. */
  public static UsedInQuery assetUsedIn(String codename) {
    return new UsedInQuery(Request.to(Endpoint.ASSET_USED_IN, codename).checked(), PageRange.ALL);
  }

  /** A first Sync token, and no changes. Take it before exporting, so that nothing is missed. */
  public static Query<SyncPage> syncInit() {
    return new Query<>(Request.to(Endpoint.SYNC_INIT), new Plans.Sync());
  }

  /** The next changes since the {@link SyncPage#token()} of an earlier page was issued. */
  public static Query<SyncPage> sync(String token) {
    return new Query<>(Edits.continuation(Request.to(Endpoint.SYNC), token), new Plans.Sync());
  }

  /**
   * Sends a header, in place of any of that name that the client has.
   *
   * @throws IllegalArgumentException for {@code Authorization} and headers of the connection
   */
  public Query<R> header(String name, String value) {
    return with(request.withHeader(Pair.header(name, value)));
  }

  /**
   * Sends a parameter that this SDK has no method for, in place of any of that name. Give the name
   * and value unescaped. An empty value sends the bare name.
   *
   * @throws IllegalArgumentException for a blank name, and for {@code skip} and {@code limit},
   *     which paging must control
   */
  public Query<R> parameter(String name, String value) {
    if (name.isBlank()) {
      throw new IllegalArgumentException("The parameter's name is blank.");
    }
    if (name.equalsIgnoreCase("skip") || name.equalsIgnoreCase("limit")) {
      throw new IllegalArgumentException(
          "Paging sets \"" + name + "\" itself. Use the query's method of that name.");
    }
    return with(request.with(name, value));
  }

  /**
   * Keeps the result in the client's cache, if it has one, for this long in place of the cache's
   * own lifetime. Queries with different lifetimes have separate entries.
   *
   * @throws IllegalArgumentException unless the lifetime is positive
   */
  public Query<R> cacheFor(Duration lifetime) {
    return with(request.withCacheLifetime(Durations.positive("cacheFor", lifetime)));
  }

  /** Neither reads nor fills the client's cache. */
  public Query<R> skipCache() {
    return with(request.withCacheLifetime(Duration.ZERO));
  }

  /**
   * Makes the CDN wait for newer content instead of serving its outdated copy. The query always
   * goes to the API, and its result replaces what the client's cache holds.
   */
  public Query<R> waitForNewContent() {
    return with(request.withHeader(Request.WAIT_FOR_NEW_CONTENT));
  }

  /** Gives the result together with how it was obtained, and with its tags for a CDN. */
  public final Query<DeliveryResponse<R>> withResponse() {
    return new Query<>(request, new Plans.WithResponse<>(plan));
  }

  /** Gives the body of the first response as the API sent it, in place of the result. */
  public final Query<String> rawJson() {
    return new Query<>(plan.firstRequest(request), new Plans.RawJson());
  }

  /** The escaped path below the environment, such as {@code /items/on_roasts}. */
  public final String path() {
    return request.path();
  }

  /** The unescaped parameters of the first request, without the defaults that a client adds. */
  public final Map<String, List<String>> parameters() {
    return Map.copyOf(Pair.byName(plan.firstRequest(request).parameters()));
  }

  /**
   * The {@link DeliveryResponse#tags() tags} that are known without a response. Give these to a
   * page that says the item is missing, so that publishing it purges the page.
   */
  public final Set<String> tags() {
    return TagNames.forHeader(Dependencies.ofRequest(plan.firstRequest(request)));
  }

  /** Queries are equal whatever the order in which their options and filters were given. */
  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof Query<?> query
        && request.equals(query.request)
        && plan.equals(query.plan);
  }

  @Override
  public final int hashCode() {
    return 31 * request.hashCode() + plan.hashCode();
  }

  /** Describes the whole query, for tests. It shows filter values, so the SDK never logs it. */
  @Override
  public final String toString() {
    return plan.firstRequest(request).describe() + " as " + plan;
  }

  /** The same kind of query with another request. */
  Query<R> with(Request changed) {
    return new Query<>(changed, plan);
  }

  final CompletableFuture<R> run(Fetcher fetcher) {
    return plan.run(request, fetcher);
  }

  private Operation<R> operation() {
    return this::run;
  }

  private static <T> Paging<T> all(Class<T> type) {
    return new Paging<>(type, PageRange.ALL);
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
