package dev.deliverysdk.internal.mapping;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The links of one item on their way into JSON, with the origin of each. */
record Links(Origin owner, List<?> items, List<Origin> origins) implements JsonWritable {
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
   * The links in the value of a model's property, or null if it has none. The value may be a
   * fetched list, a list that a getter has made of one, or a single linked model.
   */
  static @Nullable Links in(@Nullable Object value, Origin owner) {
    if (value instanceof LazyLinks<?> fetched) {
      return fetched.isEmpty() ? null : fetched.links();
    }
    Object one = value instanceof Optional<?> optional ? optional.orElse(null) : value;
    // A collection class of the application's own may have its own way into JSON.
    Collection<?> items =
        value instanceof Collection<?> many && Model.isOfJdk(many.getClass())
            ? many
            : Collections.singleton(one);
    List<Origin> origins = new ArrayList<>();
    for (Object item : items) {
      Origin origin = item == null ? null : Origin.of(item);
      if (origin == null || !origin.isLinked()) {
        return null;
      }
      origins.add(origin);
    }
    return origins.isEmpty() ? null : new Links(owner, List.copyOf(items), origins);
  }

  @Override
  public <E extends Exception> void writeTo(JsonTree tree, JsonTree.Output<E> output) throws E {
    output.startArray();
    tree.writeLinks(this, output.nesting(), output::item, output::value);
    output.endArray();
  }
}
