package dev.deliverysdk.internal.mapping;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where an item stood in its response, which is all that {@link JsonTree} needs to know of it. It
 * holds no content, so a model that keeps it keeps nothing else alive. It is filled in while the
 * response is read, and never changes afterwards.
 */
final class Origin implements Serializable {
  private static final long serialVersionUID = 1L;

  /**
   * A single link is the user's own object, which has no place for its origin. Each entry costs the
   * garbage collector about a microsecond, so lists keep their items' origins themselves.
   */
  private static final Map<Object, Origin> OF_MODELS =
      Caffeine.newBuilder().weakKeys().executor(Runnable::run).<Object, Origin>build().asMap();

  final Response response;
  String codename = "";
  long bytes;

  /** The item's place among the linked items, or -1 for an item that was asked for. */
  int index = -1;

  Origin(Response response) {
    this.response = response;
  }

  /** Null unless the model is at one end of a single link. */
  static @Nullable Origin of(Object model) {
    return OF_MODELS.get(model);
  }

  void rememberFor(Object model) {
    if (!(model instanceof DeliveredItem)) {
      OF_MODELS.putIfAbsent(model, this);
    }
  }

  boolean isLinked() {
    return index >= 0;
  }

  /** What the items of one response have in common. */
  static final class Response implements Serializable {
    private static final long serialVersionUID = 1L;

    /** How many links deep the query asked. */
    final int depth;

    /** The size of all the items together. */
    long bytes;

    Response(int depth) {
      this.depth = depth;
    }
  }
}
