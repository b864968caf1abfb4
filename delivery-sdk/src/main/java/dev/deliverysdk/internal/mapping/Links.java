package dev.deliverysdk.internal.mapping;

import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The links of one item on their way into JSON, with the origin of each.
 *
 * @param owner null if it is not known where the linking item came from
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
   * The links in the value of a model's property, or null if it has none. The value may be a
   * fetched list, a list that a getter has made of one, or a single linked model.
   */
  static @Nullable Links in(Object model, @Nullable Object value) {
    if (value instanceof LazyLinks<?> fetched) {
      return fetched.isEmpty() ? null : fetched.links();
    }
    if (value instanceof Collection<?> items) {
      // A collection class of the application's own may have its own way into JSON.
      return Model.isOfJdk(items.getClass()) ? amongListsOf(model, items) : null;
    }
    Object single = value instanceof Optional<?> optional ? optional.orElse(null) : value;
    Origin origin = single == null ? null : Origin.of(single);
    return single == null || origin == null || !origin.isLinked()
        ? null
        : new Links(Origin.of(model), List.of(single), List.of(origin));
  }

  private static @Nullable Links amongListsOf(Object model, Collection<?> items) {
    if (items.isEmpty() || !items.stream().allMatch(ModelClass::isModel)) {
      return null;
    }
    IdentityHashMap<Object, Origin> known = new IdentityHashMap<>();
    Origin owner = null;
    for (LazyLinks<?> list : ModelClass.of(model.getClass()).linksIn(model)) {
      owner = list.owner();
      for (int i = 0; i < list.size(); i++) {
        known.put(list.get(i), list.found().origins().get(i));
      }
    }
    List<Origin> origins = items.stream().map(known::get).filter(Objects::nonNull).toList();
    return origins.size() < items.size() ? null : new Links(owner, List.copyOf(items), origins);
  }

  @Override
  public <E extends Exception> void writeTo(JsonTree tree, JsonTree.Output<E> output) throws E {
    output.startArray();
    tree.writeLinks(this, output.nesting(), output::item, output::value);
    output.endArray();
  }
}
