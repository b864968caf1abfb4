package dev.deliverysdk.content;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.io.Serializable;

/**
 * An item that was left out of a listing, or of a list of links, because it does not fit its model.
 *
 * @param system which item it is
 * @param reason what does not fit, and how to declare the model so that it would
 */
@JsonIgnoreProperties("reason") // It speaks of the application's classes.
public record SkippedItem(ItemSystem system, String reason) implements Serializable {
  /** The item's codename. */
  public String codename() {
    return system.codename();
  }
}
