package dev.deliverysdk.spring;

import dev.deliverysdk.content.ContentChange;
import java.util.List;

/**
 * The application event for a verified webhook request. It is published after the cache has dropped
 * what changed, and before the CMS gets its answer, on a thread that may block. What a listener
 * throws is logged, and the request is still acknowledged.
 *
 * <p>Only the instance that got the request publishes it, and the CMS may send a request twice.
 *
 * @param changes in the order of the request; immutable
 */
public record ContentChangedEvent(List<ContentChange> changes) {
  /** Copies the changes. */
  public ContentChangedEvent {
    changes = List.copyOf(changes);
  }
}
