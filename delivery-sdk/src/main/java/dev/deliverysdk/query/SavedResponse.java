package dev.deliverysdk.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.internal.mapping.Listing;
import dev.deliverysdk.internal.mapping.Mapping;
import dev.deliverysdk.internal.mapping.ResponseDecoder;
import dev.deliverysdk.internal.wire.Body;
import dev.deliverysdk.internal.wire.Endpoint;
import dev.deliverysdk.internal.wire.Json;
import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.internal.wire.Request;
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
    Reply reply = new Reply(200, List.of(), Body.of(body));
    try {
      Endpoint endpoint =
          reply.body().read(Json::tree).has("item") ? Endpoint.ITEM : Endpoint.ITEMS;
      // The query is not known, so every link counts as in reach.
      Request request = Request.to(endpoint).with("depth", Integer.toString(Integer.MAX_VALUE));
      Listing<T> listing = new ResponseDecoder<>(model).decode(reply, request, mapping);
      if (endpoint == Endpoint.ITEM && listing.items().isEmpty()) {
        throw listing.misfit();
      }
      return listing.items();
    } catch (IOException e) {
      String problem =
          e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage();
      throw new IllegalArgumentException("Cannot read " + source + ": " + problem, e);
    }
  }
}
