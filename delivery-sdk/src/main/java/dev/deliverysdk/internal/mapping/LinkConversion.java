package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.Element;
import dev.deliverysdk.content.Element.CustomElement;
import dev.deliverysdk.content.Element.LinkedItemsElement;
import dev.deliverysdk.content.LinkedItems;
import dev.deliverysdk.content.RichText;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/** Fills a property of a user's type: from linked items, or from the JSON of a custom element. */
final class LinkConversion implements Conversion {
  private final Type declared;
  private final Class<?> target;
  private final boolean singular;
  private final boolean mayCycle;
  private final boolean takesJson;

  LinkConversion(Property property, Declaration declaration) {
    this.declared = property.type();
    this.target = declaration.valueType();
    this.singular = declaration.isSingular();
    this.mayCycle = LinkGraph.mayLeadBack(target, property.owner());
    this.takesJson =
        Model.isConcrete(target)
            && !(declared instanceof ParameterizedType list
                && list.getRawType() == LinkedItems.class);
    if (singular
        && target != ContentItem.class
        && (Model.isOpen(target) || LinkGraph.leadsBackWithoutList(target, property.owner()))) {
      // Refused now, because otherwise an editor could break the page later by closing the loop.
      throw new IllegalArgumentException(
          "%s could link back to its own item, and a model can do that only through a list. Declare it as List<%s>."
              .formatted(property, target.getSimpleName()));
    }
  }

  @Override
  public @Nullable Object convert(Element element, Site site) {
    try {
      return takesJson && element instanceof CustomElement custom
          ? CustomJson.read(custom.value(), declared, site)
          : convert(
              site.require(LinkedItemsElement.class, element).value(), Model.of(target), site);
    } catch (IllegalArgumentException faultyClass) {
      // Only the kind of the element tells whether the class has to be a model.
      throw site.misfit("needs a class that can be filled. " + faultyClass.getMessage());
    }
  }

  private @Nullable Object convert(LinkedItems<ContentItem> links, Model<?> model, Site site) {
    if (links.codenames().isEmpty()) {
      return null;
    }
    if (singular) {
      site.expectOne(links.codenames());
      for (ContentItem item : links) {
        Object first = bind(item, model, site);
        if (first != null) {
          ((DeliveredItem) item).origin().rememberFor(first);
          return first;
        }
      }
      return null;
    }
    if (target == ContentItem.class) {
      return links;
    }
    LazyLinks<Object> models = LazyLinks.mapped(links, !mayCycle, item -> bind(item, model, site));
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

  private static @Nullable Object bind(ContentItem item, Model<?> model, Site site) {
    Binder binder = site.binder();
    String type = item.system().type();
    if (model.fits(type, binder.mapping())) {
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
