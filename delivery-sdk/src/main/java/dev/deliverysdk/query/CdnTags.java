package dev.deliverysdk.query;

import dev.deliverysdk.internal.wire.TagNames;
import java.util.Collection;
import java.util.TreeSet;

/** Writes the tags of all the responses behind a page as one header, such as Surrogate-Key. */
public final class CdnTags {
  private CdnTags() {}

  /**
   * Joins tags from {@link DeliveryResponse#tags()} with spaces, into at most 3,000 characters. Too
   * many collapse to coarser ones, which every change that outdates the page still shares. No tag
   * holds a space or a comma, so for a CDN that wants commas, replace the spaces.
   */
  public static String headerValue(Collection<String> tags) {
    return String.join(" ", new TreeSet<>(TagNames.forHeader(tags)));
  }
}
