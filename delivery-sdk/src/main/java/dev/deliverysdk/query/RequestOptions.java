package dev.deliverysdk.query;

import dev.deliverysdk.internal.wire.Pair;
import dev.deliverysdk.internal.wire.Request;

/**
 * The options of every query.
 *
 * @param <Q> the kind of query, which each method returns
 */
public interface RequestOptions<Q> {
  /**
   * Sends a header, in place of any of that name that the client has.
   *
   * @throws IllegalArgumentException for {@code Authorization} and headers of the connection
   */
  default Q header(String name, String value) {
    return Edits.apply(this, request -> request.withHeader(Pair.header(name, value)));
  }

  /** Makes the CDN wait for newer content instead of serving its outdated copy. */
  default Q waitForNewContent() {
    return Edits.apply(this, request -> request.withHeader(Request.WAIT_FOR_NEW_CONTENT));
  }
}
