package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.Element;
import dev.deliverysdk.content.Element.LinkedItemsElement;
import dev.deliverysdk.content.LinkedItems;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a linked items element into models. */
final class LinkConversion implements Conversion {
  private final Class<?> target;
  private final boolean singular;
  private final boolean mayCycle;

  LinkConversion(String name, Declaration declaration, Class<?> owner) {
    this.target = declaration.valueType();
    this.singular = declaration.isSingular();
    this.mayCycle = LinkGraph.mayLeadBack(target, owner);
    boolean untyped = target == ContentItem.class;
    if (singular
        && !untyped
        && (Model.isOpen(target) || LinkGraph.leadsBackWithoutList(target, owner))) {
      // Refused now, because otherwise an editor could break the page later by closing the loop.
      throw new IllegalArgumentException(
          "%s could link back to its own item, and a record cannot hold itself. Declare it as List<%s>."
              .formatted(name, target.getSimpleName()));
    }
  }

  @Override
  public @Nullable Object convert(Element element, Site site) {
    LinkedItems<ContentItem> links = site.require(LinkedItemsElement.class, element).value();
    if (links.codenames().isEmpty()) {
      return null;
    }
    if (singular) {
      return Conversions.first(bind(links, site));
    }
    if (target == ContentItem.class) {
      return links;
    }
    LazyLinks<Object> models =
        LazyLinks.mapped(links, !mayCycle, item -> Conversions.first(bind(List.of(item), site)));
    return mayCycle ? site.binder().later(models) : models;
  }

  private List<Object> bind(List<ContentItem> items, Site site) {
    Model<?> model = Model.of(target);
    return site.binder()
        .bindLinked(
            items,
            model,
            unfit ->
                site.reportDrift(
                    unfit.type(),
                    "links to an item of type \"%s\", which is no %s. To keep such items, use a sealed interface of models, or Object."
                        .formatted(unfit.type(), model)));
  }
}
