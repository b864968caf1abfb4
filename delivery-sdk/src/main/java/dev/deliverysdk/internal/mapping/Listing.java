package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.internal.wire.Request;
import java.util.List;
import java.util.Optional;

/**
 * One response's worth of a listing.
 *
 * @param continuation the token for the next page, on endpoints that page by token
 */
public record Listing<T>(List<T> items, Pagination pagination, Optional<String> continuation) {
  public Listing {
    items = List.copyOf(items);
  }

  public static <T> Listing<T> of(List<T> items, Pagination pagination, Reply reply) {
    return new Listing<>(
        items, pagination, reply.header(Request.CONTINUATION).filter(token -> !token.isBlank()));
  }
}
