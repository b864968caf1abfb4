package dev.deliverysdk.query;

import dev.deliverysdk.internal.wire.Durations;
import dev.deliverysdk.internal.wire.Pair;
import dev.deliverysdk.internal.wire.Request;
import java.time.Duration;

/**
 * The options of every query. Each returns a new query, and throws {@link IllegalArgumentException}
 * for a value that the API cannot express.
 *
 * @param <Q> the kind of query, which each method returns
 */
public sealed interface RequestOptions<Q>
    permits ContentOptions, DefinitionQuery, OffsetQuery, SyncQuery, TokenQuery {
  /**
   * Sends a header, in place of any of that name that the client has.
   *
   * @throws IllegalArgumentException for {@code Authorization} and headers of the connection
   */
  default Q header(String name, String value) {
    return Edits.apply(this, request -> request.withHeader(Pair.header(name, value)));
  }

  /**
   * Sends a parameter that this SDK has no method for, in place of any of that name. Give the name
   * and value unescaped. An empty value sends the bare name.
   *
   * @throws IllegalArgumentException for a blank name, and for {@code skip} and {@code limit},
   *     which paging must control
   */
  default Q parameter(String name, String value) {
    return Edits.apply(this, request -> Edits.parameter(request, name, value));
  }

  /**
   * Gives the response's body as the API sent it, in place of the result. For a listing, that is
   * its first response.
   */
  default Query<String> rawJson() {
    return ((Query<?>) this).raw();
  }

  /**
   * Keeps the result in the client's cache, if it has one, for this long in place of the cache's
   * own lifetime. Queries with different lifetimes have separate entries.
   *
   * @throws IllegalArgumentException unless the lifetime is positive
   */
  default Q cacheFor(Duration lifetime) {
    Duration checked = Durations.positive("cacheFor", lifetime);
    return Edits.apply(this, request -> request.withCacheLifetime(checked));
  }

  /** Neither reads nor fills the client's cache. */
  default Q skipCache() {
    return Edits.apply(this, request -> request.withCacheLifetime(Duration.ZERO));
  }

  /**
   * Makes the CDN wait for newer content instead of serving its outdated copy. The query always
   * goes to the API, and its result replaces what the client's cache holds.
   */
  default Q waitForNewContent() {
    return Edits.apply(this, request -> request.withHeader(Request.WAIT_FOR_NEW_CONTENT));
  }
}
