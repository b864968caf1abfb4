package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.RichText;
import java.util.List;

/** Rich text on its way into JSON, as the blocks of Portable Text that were made of it. */
public record RichTextJson(RichText text, List<?> blocks) implements JsonWritable {
  /** About how many bytes of Portable Text one tag of markup turns into. */
  private static final int TAG_BYTES = 80;

  @Override
  public <E extends Exception> void writeTo(JsonTree tree, JsonTree.Output<E> output) throws E {
    tree.countGrowth(TAG_BYTES * text.html().chars().filter(letter -> letter == '<').count());
    tree.writePart(blocks, text.items(), output);
  }

  @Override
  public boolean isEmpty() {
    return blocks.isEmpty();
  }
}
