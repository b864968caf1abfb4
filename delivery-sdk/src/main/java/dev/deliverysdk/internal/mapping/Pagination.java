package dev.deliverysdk.internal.mapping;

import com.fasterxml.jackson.core.JsonParser;
import dev.deliverysdk.internal.wire.Json;
import java.io.IOException;
import java.util.OptionalInt;

/** What a listing that pages by offset says about the rest of it. */
public record Pagination(boolean stated, boolean hasMore, OptionalInt totalCount) {
  public static final Pagination NONE = new Pagination(false, false, OptionalInt.empty());

  public static Pagination read(JsonParser json) throws IOException {
    boolean hasMore = false;
    OptionalInt totalCount = OptionalInt.empty();
    for (String key = Json.firstKey(json); key != null; key = Json.nextKey(json)) {
      switch (key) {
        // Its URL is never followed: that would bypass the base URL, and could carry the key away.
        case "next_page" -> hasMore = !Json.string(json).isEmpty();
        case "total_count" -> totalCount = Json.optionalInt(json);
        default -> json.skipChildren();
      }
    }
    return new Pagination(true, hasMore, totalCount);
  }
}
