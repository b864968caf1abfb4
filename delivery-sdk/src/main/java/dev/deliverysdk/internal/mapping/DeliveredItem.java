package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.Element;
import dev.deliverysdk.content.ItemSystem;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An untyped item that can reach the rest of its response. */
record DeliveredItem(ItemSystem system, Map<String, Element> elements, ResponseItems responseItems)
    implements ContentItem {
  @Override
  public <T> T as(Class<T> model) {
    return responseItems.bind(this, Model.of(model));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DeliveredItem item
        && system.equals(item.system)
        && elements.equals(item.elements);
  }

  @Override
  public int hashCode() {
    return system.hashCode();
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
