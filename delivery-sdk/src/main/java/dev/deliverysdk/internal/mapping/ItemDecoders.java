package dev.deliverysdk.internal.mapping;

import com.fasterxml.jackson.core.JsonToken;
import dev.deliverysdk.internal.mapping.ItemsReader.Unmapped;
import dev.deliverysdk.internal.wire.Endpoint;
import dev.deliverysdk.internal.wire.Json;
import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.internal.wire.Request;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The decoders of responses that hold content items. */
public final class ItemDecoders {
  private ItemDecoders() {}

  public record One<T>(Model<T> model) implements Decoder<T> {
    @Override
    public T decode(Reply reply, Request request, Mapping mapping) throws IOException {
      return read(reply, request, mapping, model).items().get(0).map();
    }
  }

  public record Many<T>(Model<T> model) implements Decoder<Listing<T>> {
    @Override
    public Listing<T> decode(Reply reply, Request request, Mapping mapping) throws IOException {
      Response<T> response = read(reply, request, mapping, model);
      List<T> items = new ArrayList<>(response.items().size());
      response.items().forEach(item -> items.add(item.map()));
      return Listing.of(items, response.pagination(), reply);
    }
  }

  public record ByCodename<T>(Model<T> model) implements Decoder<Map<String, T>> {
    @Override
    public Map<String, T> decode(Reply reply, Request request, Mapping mapping) throws IOException {
      Map<String, T> items = new HashMap<>();
      read(reply, request, mapping, model)
          .items()
          .forEach(item -> items.put(item.codename(), item.map()));
      return Map.copyOf(items);
    }
  }

  private record Response<T>(List<Unmapped<T>> items, Pagination pagination) {}

  private static <T> Response<T> read(Reply reply, Request request, Mapping mapping, Model<T> model)
      throws IOException {
    ItemsReader<T> reader = new ItemsReader<>(model, mapping, Projection.of(request));
    boolean single = request.endpoint() == Endpoint.ITEM;
    String itemsKey = single ? "item" : "items";
    return reply
        .body()
        .read(
            json -> {
              List<Unmapped<T>> items = null;
              Pagination pagination = Pagination.NONE;
              for (String key = Json.firstKey(json); key != null; key = Json.nextKey(json)) {
                if (key.equals(itemsKey) && !json.hasToken(JsonToken.VALUE_NULL)) {
                  items =
                      single ? List.of(reader.readItem(json)) : Json.list(json, reader::readItem);
                } else if (key.equals("modular_content")) {
                  reader.readLinkedItems(json);
                } else if (key.equals("pagination")) {
                  pagination = Pagination.read(json);
                } else {
                  json.skipChildren();
                }
              }
              if (items == null) {
                throw Json.unexpected(json, "\"" + itemsKey + "\"");
              }
              return new Response<>(items, pagination);
            });
  }
}
