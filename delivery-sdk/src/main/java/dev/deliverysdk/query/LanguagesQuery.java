package dev.deliverysdk.query;

import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.mapping.Listing;
import dev.deliverysdk.internal.mapping.SchemaDecoders;
import dev.deliverysdk.internal.wire.Request;
import dev.deliverysdk.schema.Language;
import java.util.List;

/**
 * A query for the active languages. Their fields are {@link Field#ID}, {@link Field#NAME} and
 * {@link Field#CODENAME}.
 */
public final class LanguagesQuery extends OffsetQuery<Language, LanguagesQuery> {
  private static final EndpointFields FIELDS =
      new EndpointFields("Languages", List.of(Field.ID, Field.NAME, Field.CODENAME));

  LanguagesQuery(Request request, Window window) {
    super(request, window);
  }

  /**
   * Keeps the languages that pass all these filters, and any given earlier.
   *
   * @throws IllegalArgumentException for a field that this endpoint does not have
   */
  public LanguagesQuery where(Filter... filters) {
    List.of(filters).forEach(filter -> FIELDS.require(filter.toString()));
    return with(Edits.filters(request, List.of(filters)), window);
  }

  /**
   * Sorts by one field.
   *
   * @throws IllegalArgumentException for a field that this endpoint does not have
   */
  public LanguagesQuery orderBy(Order order) {
    FIELDS.require(order.toString());
    return with(order.addTo(request), window);
  }

  @Override
  Decoder<Listing<Language>> decoder() {
    return SchemaDecoders.LANGUAGES;
  }

  @Override
  LanguagesQuery with(Request changed, Window wanted) {
    return new LanguagesQuery(changed, wanted);
  }
}
