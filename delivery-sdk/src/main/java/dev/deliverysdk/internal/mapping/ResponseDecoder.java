package dev.deliverysdk.internal.mapping;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.deliverysdk.internal.mapping.ItemsReader.Unmapped;
import dev.deliverysdk.internal.wire.Endpoint;
import dev.deliverysdk.internal.wire.Json;
import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.internal.wire.Request;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Decodes the response of any endpoint but Sync.
 *
 * @param type a model for the endpoints of items, and otherwise the class that the endpoint gives
 */
public record ResponseDecoder<T>(Class<T> type) implements Decoder<Listing<T>> {
  @Override
  public Listing<T> decode(Reply reply, Request request, Mapping mapping) throws IOException {
    return switch (request.endpoint()) {
      case ITEM, ITEMS, ITEMS_FEED -> items(reply, request, mapping);
      case ITEM_USED_IN, ASSET_USED_IN -> many(reply, "items", SchemaReaders::systemOf);
      case TYPES -> many(reply, "types", SchemaReaders::type);
      case TAXONOMIES -> many(reply, "taxonomies", SchemaReaders::taxonomy);
      case LANGUAGES -> many(reply, "languages", SchemaReaders::language);
      case TYPE -> one(reply, SchemaReaders::type);
      case TAXONOMY -> one(reply, SchemaReaders::taxonomy);
      case TYPE_ELEMENT ->
          one(reply, json -> SchemaReaders.element(request.codenames().get(1), json));
      case SYNC_INIT, SYNC -> throw new IllegalArgumentException(request + " gives changes.");
    };
  }

  @Override
  public boolean givesShareableValues(Request request, Mapping mapping) {
    return !Set.of(Endpoint.ITEM, Endpoint.ITEMS, Endpoint.ITEMS_FEED).contains(request.endpoint())
        || Model.of(type).isShareable(mapping);
  }

  private Listing<T> one(Reply reply, Json.Reader<?> reader) throws IOException {
    return new Listing<>(
        List.of(entry(reply.body().read(reader))), Pagination.NONE, Optional.empty(), List.of());
  }

  private Listing<T> many(Reply reply, String key, Json.Reader<?> reader) throws IOException {
    Json.Reader<List<Listing.Entry<T>>> entries =
        json -> Json.list(json, each -> entry(reader.read(each)));
    Envelope<Listing.Entry<T>> body =
        reply.body().read(json -> Envelope.read(json, key, entries, JsonParser::skipChildren));
    return new Listing<>(body.entries(), body.pagination(), reply.continuation(), List.of());
  }

  private Listing.Entry<T> entry(Object value) {
    return new Listing.Entry<>("", type.cast(value));
  }

  private Listing<T> items(Reply reply, Request request, Mapping mapping) throws IOException {
    boolean single = request.endpoint() == Endpoint.ITEM;
    ItemsReader<T> reader =
        new ItemsReader<>(
            Model.of(type), mapping, Projection.of(request), request.skipsUnfitItems());
    Json.Reader<List<Unmapped<T>>> items =
        json -> single ? List.of(reader.readItem(json)) : Json.list(json, reader::readItem);
    Envelope<Unmapped<T>> body =
        reply
            .body()
            .read(
                json ->
                    Envelope.read(json, single ? "item" : "items", items, reader::readLinkedItems));
    List<Listing.Entry<T>> entries = new ArrayList<>(body.entries().size());
    for (Unmapped<T> item : body.entries()) {
      T value = (single ? reader.mapIfOfItsType(item) : reader.mapOrSkip(item)).orElse(null);
      entries.add(new Listing.Entry<>(item.codename(), value));
    }
    return new Listing<>(entries, body.pagination(), reply.continuation(), reader.skipped());
  }

  /** The object that wraps the entries of every listing, and a single item too. */
  private record Envelope<E>(List<E> entries, Pagination pagination) {
    interface LinkedItemsReader {
      void read(JsonParser json) throws IOException;
    }

    static <E> Envelope<E> read(
        JsonParser json, String entriesKey, Json.Reader<List<E>> reader, LinkedItemsReader linked)
        throws IOException {
      List<E> entries = null;
      Pagination pagination = Pagination.NONE;
      for (String key = Json.firstKey(json); key != null; key = Json.nextKey(json)) {
        if (key.equals(entriesKey) && !json.hasToken(JsonToken.VALUE_NULL)) {
          entries = reader.read(json);
        } else if (key.equals("modular_content")) {
          linked.read(json);
        } else if (key.equals("pagination")) {
          pagination = Pagination.read(json);
        } else {
          json.skipChildren();
        }
      }
      if (entries == null) {
        throw Json.unexpected(json, "\"" + entriesKey + "\"");
      }
      return new Envelope<>(entries, pagination);
    }
  }
}
