package dev.deliverysdk.query;

import dev.deliverysdk.content.ContentChange;
import java.io.Serializable;
import java.util.List;

/**
 * One response's worth of changes. Immutable. Apply the changes first and save the token
 * afterwards: a crash in between then repeats this page, and loses nothing.
 *
 * @param changes the last change to each object, in the order of the response
 * @param token where the next {@link Query#sync} goes on
 */
public record SyncPage(List<ContentChange> changes, String token) implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Copies the changes. */
  public SyncPage {
    changes = List.copyOf(changes);
  }

  /** Whether there is nothing more for now. Keep the token, and ask again later. */
  public boolean isCaughtUp() {
    return changes.isEmpty();
  }

  /** The query for the changes after these. */
  public Query<SyncPage> next() {
    return Query.sync(token);
  }
}
