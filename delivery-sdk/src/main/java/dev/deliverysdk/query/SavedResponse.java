package dev.deliverysdk.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.internal.mapping.ItemsReader;
import dev.deliverysdk.internal.mapping.ItemsReader.Unmapped;
import dev.deliverysdk.internal.mapping.Mapping;
import dev.deliverysdk.internal.mapping.Model;
import dev.deliverysdk.internal.mapping.Projection;
import dev.deliverysdk.internal.wire.Body;
import dev.deliverysdk.internal.wire.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;

/**
 * The JSON of an item, a listing or a feed, mapped as a client would map it but with no server. It
 * is meant for unit tests. Immutable.
 *
 * <pre>{@code
 * Article saved = SavedResponse.read(Path.of("on_roasts.json")).item(Article.class);
 * Article built = SavedResponse.of(testItem.toJson()).item(Article.class);
 * }</pre>
 *
 * <p>The methods that give items throw {@link IllegalArgumentException} if the JSON is not such a
 * response, and {@link dev.deliverysdk.DeliveryMappingException} if an item does not fit its model.
 */
public final class SavedResponse {
  /** The query is not known, so every element counts as asked for, and every link as in reach. */
  private static final Projection WHOLE = new Projection(null, null, Integer.MAX_VALUE);

  private final String source;
  private final byte[] body;
  private final Mapping mapping;

  private SavedResponse(String source, byte[] body, Collection<? extends Class<?>> models) {
    this.source = source;
    this.body = body;
    this.mapping = new Mapping(List.copyOf(models), false, null);
  }

  /** A response with this body. */
  public static SavedResponse of(String json) {
    return new SavedResponse("the response", json.getBytes(UTF_8), List.of());
  }

  /**
   * A response whose body is in this file.
   *
   * @throws UncheckedIOException if the file cannot be read
   */
  public static SavedResponse read(Path file) {
    try {
      return new SavedResponse(file.toString(), Files.readAllBytes(file), List.of());
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + file.toAbsolutePath(), e);
    }
  }

  /** Sets the models for mixed lists and rich text, as the client's builder does. */
  public SavedResponse models(Class<?>... models) {
    return models(List.of(models));
  }

  /** Sets the models for mixed lists and rich text, as the client's builder does. */
  public SavedResponse models(Collection<? extends Class<?>> models) {
    return new SavedResponse(source, body, models);
  }

  /** The response's only item, with no model. */
  public ContentItem item() {
    return item(ContentItem.class);
  }

  /** The response's only item. */
  public <T> T item(Class<T> model) {
    List<T> items = items(model);
    if (items.size() != 1) {
      throw new IllegalArgumentException(
          "There are " + items.size() + " items in " + source + ". Call items() for a listing.");
    }
    return items.get(0);
  }

  /** The response's items in order, with no model. */
  public List<ContentItem> items() {
    return items(ContentItem.class);
  }

  /** The response's items in order. */
  public <T> List<T> items(Class<T> model) {
    ItemsReader<T> reader = new ItemsReader<>(Model.of(model), mapping, WHOLE);
    try {
      return Body.of(body).read(json -> read(json, reader)).stream().map(Unmapped::map).toList();
    } catch (IOException e) {
      String problem =
          e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage();
      throw new IllegalArgumentException("Cannot read " + source + ": " + problem, e);
    }
  }

  private static <T> List<Unmapped<T>> read(JsonParser json, ItemsReader<T> reader)
      throws IOException {
    List<Unmapped<T>> items = null;
    for (String key = Json.firstKey(json); key != null; key = Json.nextKey(json)) {
      switch (key) {
        case "item" -> items = List.of(reader.readItem(json));
        case "items" -> items = Json.list(json, reader::readItem);
        case "modular_content" -> reader.readLinkedItems(json);
        default -> json.skipChildren();
      }
    }
    if (items == null) {
      throw Json.unexpected(json, "\"item\" or \"items\"");
    }
    return items;
  }
}
