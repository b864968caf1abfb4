package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.internal.wire.Request;
import org.jspecify.annotations.Nullable;

/** The elements that a request asked the API to keep or to drop, as comma-separated codenames. */
public record Projection(@Nullable String kept, @Nullable String dropped) {
  public static final String KEEP = "elements";
  public static final String DROP = "excludeElements";

  public static Projection of(Request request) {
    return new Projection(request.parameter(KEEP), request.parameter(DROP));
  }

  boolean removes(String codename) {
    return (kept != null && !lists(kept, codename))
        || (dropped != null && lists(dropped, codename));
  }

  private static boolean lists(String codenames, String codename) {
    return ("," + codenames + ",").contains("," + codename + ",");
  }
}
