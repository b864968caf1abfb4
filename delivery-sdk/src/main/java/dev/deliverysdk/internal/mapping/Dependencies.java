package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.internal.wire.Request;
import java.util.List;

/**
 * What a response depends on, and what it costs to keep.
 *
 * @param tags the tags of what its body holds or names, and of what could enter it
 * @param held the ID and codename tags of the items that are in the body, not merely linked from it
 * @param heapBytes an estimate of the heap that the decoded value and the tags retain. It is at
 *     least the size of the unzipped body.
 */
public record Dependencies(List<String> tags, List<String> held, long heapBytes) {
  /** The tags that are known before any reply, which are all that a 404 has. */
  public static List<String> ofRequest(Request request) {
    return new DependencyCollector(request).dependencies().tags();
  }
}
