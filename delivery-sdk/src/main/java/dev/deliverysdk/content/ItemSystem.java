package dev.deliverysdk.content;

import java.time.Instant;
import java.util.Optional;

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
    Optional<String> workflowStep) {

  /** Whether this is a component, which lives in one rich text element and can't be fetched. */
  public boolean isComponent() {
    // The API marks a component by the first two digits of its ID's third group.
    return id.startsWith("-01", 13);
  }
}
