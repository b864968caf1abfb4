package dev.deliverysdk.content;

import java.io.Serializable;
import java.util.List;

/**
 * The linked items that came with the response, in the editor's order. Immutable, and never holds
 * {@code null}.
 *
 * <p>It equals any list of equal items, compared through all their links and cycles. Two {@code
 * LinkedItems} must also have the same {@link #codenames()}. A fetched list prints only its
 * codenames, and is serializable if its items are.
 */
public interface LinkedItems<T> extends List<T>, Serializable {
  /** Every codename that the editor linked, delivered or not. */
  List<String> codenames();

  /** The codenames that the response lacks: beyond its depth, unpublished or untranslated. */
  List<String> missing();

  /** No links at all. */
  @SuppressWarnings("unchecked") // It holds nothing of any type.
  static <T> LinkedItems<T> empty() {
    return (LinkedItems<T>) FixedLinks.EMPTY;
  }

  /** Links with the given parts, as a test would construct them. */
  static <T> LinkedItems<T> of(List<T> items, List<String> codenames, List<String> missing) {
    return new FixedLinks<>(items, codenames, missing);
  }
}
