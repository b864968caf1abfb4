package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.Element;
import dev.deliverysdk.content.Element.LinkedItemsElement;
import dev.deliverysdk.content.Element.RichTextElement;
import dev.deliverysdk.content.LinkedItems;
import dev.deliverysdk.content.RichText;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One item of a listing, as it would have come if it had been asked for alone. The items of a
 * listing share their linked items, so each may reach beyond the depth by way of its neighbours.
 *
 * @param ids those of the items that it holds, and of those that any of them hyperlinks
 * @param absent the codenames of the other items that it names but doesn't hold
 */
public record Surroundings(ContentItem item, Set<String> ids, Set<String> absent) {
  public static Surroundings of(ContentItem item, int depth) {
    Map<String, ContentItem> held = new HashMap<>();
    Set<String> ids = new HashSet<>();
    Set<String> absent = new HashSet<>();
    Deque<ContentItem> level = new ArrayDeque<>(List.of(item));
    for (int hops = 0; !level.isEmpty(); hops++) {
      Deque<ContentItem> next = new ArrayDeque<>();
      while (!level.isEmpty()) {
        for (Element element : level.remove().elements().values()) {
          if (element instanceof RichTextElement text) {
            TaggingParser.findIds(text.value().html(), ids::add, asset -> {});
          }
          absent.addAll(links(element).codenames());
          for (ContentItem linked : links(element)) {
            boolean component = linked.system().isComponent();
            if ((component || hops < depth)
                && held.put(linked.system().codename(), linked) == null) {
              (component ? level : next).add(linked);
              ids.add(linked.system().id());
            }
          }
        }
      }
      level = next;
    }
    absent.removeAll(held.keySet());
    absent.remove(item.system().codename());
    return new Surroundings(alone(item, held), ids, absent);
  }

  private static LinkedItems<ContentItem> links(Element element) {
    if (element instanceof RichTextElement text) {
      return text.value().items();
    }
    return element instanceof LinkedItemsElement links ? links.value() : LinkedItems.empty();
  }

  private static ContentItem alone(ContentItem item, Map<String, ContentItem> held) {
    if (!(item instanceof DeliveredItem delivered)) {
      return item;
    }
    ResponseItems listing = delivered.responseItems();
    ResponseItems own = new ResponseItems(listing.mapping(), listing.projection());
    Map<String, DeliveredItem> linked = new LinkedHashMap<>();
    held.forEach((codename, each) -> linked.put(codename, linkedWithin(own, (DeliveredItem) each)));
    own.fill(linked);
    return linkedWithin(own, delivered);
  }

  private static DeliveredItem linkedWithin(ResponseItems own, DeliveredItem item) {
    Map<String, Element> elements = new LinkedHashMap<>(item.elements());
    elements.replaceAll(
        (codename, element) -> {
          LinkedItems<ContentItem> links = own.links(links(element).codenames());
          if (element instanceof RichTextElement text) {
            RichText old = text.value();
            return new RichTextElement(
                text.name(),
                new RichText(old.html(), old.images(), old.links(), links, old.assetDomain()));
          }
          return element instanceof LinkedItemsElement
              ? new LinkedItemsElement(element.name(), links)
              : element;
        });
    Origin origin = own.finishItem(item.system(), item.origin().bytes);
    return new DeliveredItem(item.system(), Collections.unmodifiableMap(elements), origin, own);
  }
}
