package dev.deliverysdk.internal.mapping;

import java.lang.StackWalker.StackFrame;
import java.util.function.Predicate;

/**
 * Tells an application that its mapper needs our Jackson module.
 *
 * <p>Without it, Jackson writes a model's list by itself if the entries have type IDs, and would
 * follow a cycle until it ran out of nesting. All that it asks of the list is an iterator, so only
 * the call stack shows what is going on.
 */
final class ModuleCheck {
  private static final StackWalker STACK = StackWalker.getInstance();
  private static final Predicate<StackFrame> WRITES_LIST =
      frame ->
          frame.getClassName().endsWith(".CollectionSerializer")
              && frame.getClassName().contains(".jackson.");

  private ModuleCheck() {}

  /**
   * For a list's iterator: throws if Jackson asks for it while it writes another list by itself.
   */
  static void refuseNestedListInJackson() {
    // The first two frames are this method's and the list's.
    if (STACK.walk(frames -> frames.skip(2).limit(1).anyMatch(WRITES_LIST))
        && STACK.walk(frames -> frames.skip(2).dropWhile(WRITES_LIST).anyMatch(WRITES_LIST))) {
      throw needed("Nested links with @JsonTypeInfo or static typing");
    }
  }

  static IllegalStateException needed(String content) {
    return new IllegalStateException(
        content
            + " need the Delivery SDK's Jackson module. Call findAndRegisterModules() on the mapper, or findAndAddModules() on its builder.");
  }
}
