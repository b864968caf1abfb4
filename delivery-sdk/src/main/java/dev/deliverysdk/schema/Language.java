package dev.deliverysdk.schema;

import java.io.Serializable;

/**
 * An active language. The API does not tell its fallback.
 *
 * @param codename free text, such as {@code en-US} or {@code default}
 */
public record Language(String id, String name, String codename) implements Serializable {
  /** Whether a query that names no language gets this one. */
  public boolean isDefault() {
    return id.equals("00000000-0000-0000-0000-000000000000");
  }
}
