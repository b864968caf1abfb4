package dev.deliverysdk.schema;

import dev.deliverysdk.content.Option;
import dev.deliverysdk.internal.wire.StoredRecord;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * One element of a content type. The API tells nothing of its limits, of whether it is required, or
 * of which types it may link. An immutable value.
 *
 * @param type the API's name for the kind of element, such as {@code rich_text}; more may be added
 * @param options empty unless the element is a multiple choice
 * @param taxonomyGroup the group's codename, if the element is a taxonomy
 */
public record ElementDefinition(
    String name, String codename, String type, List<Option> options, Optional<String> taxonomyGroup)
    implements Serializable {
  /** Copies the options. */
  public ElementDefinition {
    options = List.copyOf(options);
  }

  private Object writeReplace() {
    return StoredRecord.of(this);
  }
}
