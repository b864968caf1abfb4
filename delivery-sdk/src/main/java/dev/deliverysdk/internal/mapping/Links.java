package dev.deliverysdk.internal.mapping;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Linked items on their way into JSON, with the origin of each.
 *
 * @param owner that of the item which has the links, if it is known
 */
record Links(@Nullable Origin owner, List<?> items, List<Origin> origins) implements JsonWritable {
  /** Jackson's own writer of a property, and those of its modules that only read faster. */
  private static final Pattern PLAIN_WRITER =
      Pattern.compile(
          ".*\\.jackson\\.(databind\\.ser\\.BeanPropertyWriter|module\\.(blackbird|afterburner)\\..*)");

  /** Any other writer has rules of its own, which must hold. */
  static boolean mayBeWrittenBy(Class<?> writer) {
    return PLAIN_WRITER.matcher(writer.getName()).matches();
  }

  static boolean mayBeDeclaredAs(Class<?> type) {
    return type == Optional.class || Collection.class.isAssignableFrom(type) || Model.canBe(type);
  }

  /**
   * The links that a property of a model has, or null if it has none. Its value may be a fetched
   * list, a list that a getter has made of one, or a single linked model.
   */
  static @Nullable Links in(Object model, @Nullable Object value) {
    if (value instanceof LazyLinks<?> fetched) {
      return fetched.isEmpty() ? null : fetched.links();
    }
    Object one = value instanceof Optional<?> optional ? optional.orElse(null) : value;
    // Any other collection is the application's own, and may load itself when it is read.
    if (one == null || Origin.of(one instanceof Collection ? model : one) == null) {
      return null;
    }
    Collection<?> items = value instanceof Collection<?> many ? many : List.of(one);
    List<Origin> origins = new ArrayList<>();
    for (Object item : items) {
      Origin origin = item == null ? null : Origin.of(item);
      if (origin == null || !origin.isLinked()) {
        return null;
      }
      origins.add(origin);
    }
    return origins.isEmpty() ? null : new Links(Origin.of(model), List.copyOf(items), origins);
  }

  @Override
  public <E extends Exception> void writeTo(JsonTree tree, JsonTree.Output<E> output) throws E {
    output.startArray();
    tree.writeLinks(this, output.nesting(), output::item, output::value);
    output.endArray();
  }
}
