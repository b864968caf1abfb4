package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.LinkedItems;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What the items of one response share: the items that they may link to, and the rules for mapping
 * them. Filled while the response is read, and never changed afterwards.
 */
final class Neighbours {
  private final Mapping mapping;
  private final Projection projection;
  private Map<String, ContentItem> byCodename = Map.of();

  Neighbours(Mapping mapping, Projection projection) {
    this.mapping = mapping;
    this.projection = projection;
  }

  Mapping mapping() {
    return mapping;
  }

  Projection projection() {
    return projection;
  }

  void fill(Map<String, ContentItem> byCodename) {
    this.byCodename = byCodename;
  }

  /** Links that are looked up later, since linked items come last in a response. */
  LinkedItems<ContentItem> links(List<String> codenames) {
    return codenames.isEmpty()
        ? LinkedItems.empty()
        : new LazyLinks<>(codenames, () -> missing(codenames), () -> present(codenames));
  }

  private List<ContentItem> present(List<String> codenames) {
    List<ContentItem> present = new ArrayList<>(codenames.size());
    for (String codename : codenames) {
      ContentItem item = byCodename.get(codename);
      if (item != null) {
        present.add(item);
      }
    }
    return present;
  }

  private List<String> missing(List<String> codenames) {
    List<String> missing = new ArrayList<>(0);
    for (String codename : codenames) {
      if (!byCodename.containsKey(codename)) {
        missing.add(codename);
      }
    }
    return List.copyOf(missing);
  }
}
