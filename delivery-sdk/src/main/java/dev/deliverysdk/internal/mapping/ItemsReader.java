package dev.deliverysdk.internal.mapping;

import com.fasterxml.jackson.core.JsonParser;
import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.content.Element;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.SkippedItem;
import dev.deliverysdk.internal.wire.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the items of one response, in one pass, and maps them once their links have been read. */
public final class ItemsReader<T> {
  private final Model<T> model;
  private final ResponseItems responseItems;
  private final ElementReader elementReader;
  private final Binder binder;
  private final boolean hasSingleLinks;

  public ItemsReader(Model<T> model, Mapping mapping, Projection projection, boolean skipUnfit) {
    this.model = model;
    this.responseItems =
        new ResponseItems(skipUnfit ? mapping.skippingUnfit() : mapping, projection);
    this.elementReader = new ElementReader(responseItems);
    this.binder = new Binder(responseItems);
    this.hasSingleLinks = model.plans().values().stream().anyMatch(ModelPlan::hasSingleLinks);
  }

  /** An item that was read, and can be mapped after {@link #readLinkedItems}. */
  public record Unmapped<T>(ItemSystem system, Supplier<T> mapper) {
    public String codename() {
      return system.codename();
    }

    /** Maps an item that must fit itself, whatever becomes of its links. */
    public T map() {
      return mapper.get();
    }
  }

  /** Reads an item that was asked for. */
  public Unmapped<T> readItem(JsonParser json) throws IOException {
    ModelPlan plan = model.solePlan();
    if (plan == null) {
      DeliveredItem item = readUntyped(json);
      return unmapped(item.system(), item.origin(), () -> binder.bind(item, model));
    }
    Parts<@Nullable Element[]> item =
        read(json, new Element[plan.slots().size()], (parser, slots) -> fill(parser, slots, plan));
    try {
      // Values are converted now, while they are still in the processor's cache.
      ModelPlan.Draft draft =
          binder.requirePlan(item.system(), model).draft(item.system(), item.elements(), binder);
      return unmapped(
          item.system(), item.origin(), () -> binder.finish(draft.construct(binder), model));
    } catch (DeliveryMappingException misfit) {
      return new Unmapped<>(
          item.system(),
          () -> {
            throw misfit;
          });
    }
  }

  /**
   * Maps the item that a codename asked for. It is empty if the item is of another type, as a
   * codename from a visitor's URL may well be. Any other misfit is an error.
   */
  public Optional<T> mapIfOfItsType(Unmapped<T> item) {
    try {
      return Optional.of(item.map());
    } catch (DeliveryMappingException misfit) {
      if (model.fits(item.system().type(), binder.mapping())) {
        throw misfit;
      }
      binder.skipAndLog(item.system(), model, misfit);
      return Optional.empty();
    }
  }

  /** Maps an item of a listing. It is empty if the item does not fit and the query skips those. */
  public Optional<T> mapOrSkip(Unmapped<T> item) {
    try {
      return Optional.of(item.map());
    } catch (DeliveryMappingException misfit) {
      binder.skipOrThrow(item.system(), model, misfit);
      return Optional.empty();
    }
  }

  /** The items, linked ones too, that mapping has left out so far, each once. */
  public List<SkippedItem> skipped() {
    return binder.skipped();
  }

  /** Reads {@code modular_content}. These stay untyped, as each link decides on their model. */
  public void readLinkedItems(JsonParser json) throws IOException {
    responseItems.fill(Json.map(json, (codename, parser) -> readUntyped(parser)));
  }

  private record Parts<E>(ItemSystem system, E elements, Origin origin) {}

  private interface ElementsReader<E> {
    E read(JsonParser json, E empty) throws IOException;
  }

  /**
   * A result's lists know its origin. Its single links need it too, if they may lead back to it.
   */
  private Unmapped<T> unmapped(ItemSystem system, Origin origin, Supplier<T> mapper) {
    return new Unmapped<>(
        system,
        () -> {
          T value = mapper.get();
          if (hasSingleLinks && responseItems.holds(system.codename())) {
            origin.rememberFor(value);
          }
          return value;
        });
  }

  private DeliveredItem readUntyped(JsonParser json) throws IOException {
    Parts<Map<String, Element>> item =
        read(
            json,
            Map.of(),
            (parser, empty) ->
                Json.map(parser, (codename, element) -> elementReader.read(element, true)));
    return new DeliveredItem(item.system(), item.elements(), item.origin(), responseItems);
  }

  /** Reads only the elements that the model uses; the parser skips the rest undecoded. */
  private @Nullable Element[] fill(JsonParser json, @Nullable Element[] slots, ModelPlan plan)
      throws IOException {
    for (String codename = Json.firstKey(json); codename != null; codename = Json.nextKey(json)) {
      Integer slot = plan.slots().get(codename);
      if (slot == null) {
        json.skipChildren();
      } else {
        slots[slot] = elementReader.read(json, plan.keepsElementNames());
      }
    }
    return slots;
  }

  private <E> Parts<E> read(JsonParser json, E empty, ElementsReader<E> reader) throws IOException {
    long start = ResponseItems.offset(json);
    ItemSystem system = null;
    E elements = empty;
    for (String key = Json.firstKey(json); key != null; key = Json.nextKey(json)) {
      switch (key) {
        case "system" -> system = ValueReaders.system(json);
        case "elements" -> elements = reader.read(json, empty);
        default -> json.skipChildren();
      }
    }
    if (system == null) {
      throw Json.unexpected(json, "an item with \"system\"");
    }
    return new Parts<>(system, elements, responseItems.finishItem(system, start, json));
  }
}
