package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.Element;
import dev.deliverysdk.content.Element.LinkedItemsElement;
import dev.deliverysdk.content.LinkedItems;
import dev.deliverysdk.content.RichText;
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
      site.expectOne(links.codenames());
      for (ContentItem item : links) {
        Object model = bind(item, site);
        if (model != null) {
          return model;
        }
      }
      return null;
    }
    if (target == ContentItem.class) {
      return links;
    }
    LazyLinks<Object> models = LazyLinks.mapped(links, !mayCycle, item -> bind(item, site));
    return mayCycle ? site.binder().later(models) : models;
  }

  /**
   * The text without the embedded items that do not fit their registered models, if the query skips
   * those. They are mapped only when the text is rendered, which is too late to report them.
   */
  static RichText withFittingItems(RichText text, Binder binder) {
    if (!binder.mapping().skipsUnfit() || text.items().codenames().isEmpty()) {
      return text;
    }
    Model<?> registered = Model.of(Object.class);
    LazyLinks<ContentItem> fitting =
        LazyLinks.mapped(
            text.items(), false, item -> binder.bindLinked(item, registered) == null ? null : item);
    return new RichText(
        text.html(), text.images(), text.links(), binder.later(fitting), text.assetDomain());
  }

  private @Nullable Object bind(ContentItem item, Site site) {
    Model<?> model = Model.of(target);
    Binder binder = site.binder();
    String type = item.system().type();
    if (model.fitsAll() || model.planFor(type, binder.mapping()) != null) {
      return binder.bindLinked(item, model);
    }
    String problem =
        "links to an item of type \"%s\", which is no %s. To keep such items, use a sealed interface of models, or Object."
            .formatted(type, model);
    binder.skip(item.system(), site.explain(problem));
    if (binder.mapping().skipsUnfit()) {
      site.log(type, problem);
    } else {
      site.reportDrift(type, problem);
    }
    return null;
  }
}
