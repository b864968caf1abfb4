package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.Element;
import dev.deliverysdk.content.ItemSystem;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An untyped item that can reach the rest of its response. */
record DeliveredItem(
    ItemSystem system, Map<String, Element> elements, Origin origin, ResponseItems responseItems)
    implements ContentItem, JsonWritable {
  @Override
  public <T> T as(Class<T> model) {
    return responseItems.bind(this, Model.of(model));
  }

  @Override
  public <E extends Exception> void writeTo(JsonTree tree, JsonTree.Output<E> output) throws E {
    tree.writeItem(this, output);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DeliveredItem item
        && system.equals(item.system)
        && elements.equals(item.elements);
  }

  @Override
  public int hashCode() {
    return 31 * system.hashCode() + elements.hashCode();
  }

  @Override
  public String toString() {
    return "ContentItem["
        + system.type()
        + " "
        + system.codename()
        + ", elements="
        + elements
        + "]";
  }
}
