package dev.deliverysdk.internal.mapping;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.internal.wire.Json;
import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.schema.ContentType;
import dev.deliverysdk.schema.ElementDefinition;
import dev.deliverysdk.schema.Language;
import dev.deliverysdk.schema.TaxonomyGroup;
import java.io.IOException;
import java.util.List;

/** The decoders of responses that describe content. Each exists once, and so equals itself only. */
public final class SchemaDecoders {
  public static final Decoder<ContentType> TYPE = one(SchemaReaders::type);
  public static final Decoder<TaxonomyGroup> TAXONOMY = one(SchemaReaders::taxonomy);
  public static final Decoder<ElementDefinition> ELEMENT =
      (reply, request, mapping) ->
          reply.body().read(json -> SchemaReaders.element(request.codenames().get(1), json));

  public static final Decoder<Listing<ContentType>> TYPES = many("types", SchemaReaders::type);
  public static final Decoder<Listing<TaxonomyGroup>> TAXONOMIES =
      many("taxonomies", SchemaReaders::taxonomy);
  public static final Decoder<Listing<Language>> LANGUAGES =
      many("languages", SchemaReaders::language);
  public static final Decoder<Listing<ItemSystem>> USED_IN = many("items", SchemaReaders::systemOf);

  private SchemaDecoders() {}

  private static <T> Decoder<T> one(Json.Reader<T> reader) {
    return (reply, request, mapping) -> reply.body().read(reader);
  }

  private static <T> Decoder<Listing<T>> many(String arrayKey, Json.Reader<T> reader) {
    return (reply, request, mapping) ->
        reply.body().read(json -> listing(json, arrayKey, reader, reply));
  }

  private static <T> Listing<T> listing(
      JsonParser json, String arrayKey, Json.Reader<T> reader, Reply reply) throws IOException {
    List<T> entries = null;
    Pagination pagination = Pagination.NONE;
    for (String key = Json.firstKey(json); key != null; key = Json.nextKey(json)) {
      if (key.equals(arrayKey) && !json.hasToken(JsonToken.VALUE_NULL)) {
        entries = Json.list(json, reader);
      } else if (key.equals("pagination")) {
        pagination = Pagination.read(json);
      } else {
        json.skipChildren();
      }
    }
    if (entries == null) {
      throw Json.unexpected(json, "\"" + arrayKey + "\"");
    }
    return Listing.of(entries, pagination, reply);
  }
}
