package dev.deliverysdk.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deliverysdk.internal.wire.StoredRecord;
import java.io.Serializable;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/**
 * What the CMS records about every item.
 *
 * @param language the variant delivered, which after a fallback is not the one asked for
 * @param type the codename of the content type
 * @param workflow empty for components
 * @param workflowStep empty for components
 */
public record ItemSystem(
    String id,
    String name,
    String codename,
    String language,
    String type,
    String collection,
    Instant lastModified,
    Optional<String> workflow,
    Optional<String> workflowStep)
    implements Serializable {

  /**
   * A published item in the default language and collection, as a test would construct it. Its name
   * is its codename, and its ID follows from that.
   */
  public static ItemSystem of(String type, String codename) {
    return new ItemSystem(
        UUID.nameUUIDFromBytes(codename.getBytes(UTF_8)).toString(),
        codename,
        codename,
        "default",
        type,
        "default",
        Instant.EPOCH,
        Optional.of("default"),
        Optional.of("published"));
  }

  /** Whether this is a component, which lives in one rich text element and can't be fetched. */
  public boolean isComponent() {
    // The API marks a component by the first two digits of its ID's third group.
    return id.startsWith("-01", 13);
  }

  private Object writeReplace() {
    return StoredRecord.of(this);
  }
}
