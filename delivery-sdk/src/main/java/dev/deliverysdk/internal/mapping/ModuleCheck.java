package dev.deliverysdk.internal.mapping;

import java.lang.StackWalker.StackFrame;

/**
 * Tells an application that its mapper needs our Jackson module.
 *
 * <p>Without it, Jackson writes a model's list by itself if the entries have type IDs, and would
 * follow a cycle until it ran out of nesting. All that it asks of the list is an iterator, so only
 * the call stack shows what is going on.
 */
final class ModuleCheck {
  private static final StackWalker STACK = StackWalker.getInstance();

  private ModuleCheck() {}

  /**
   * For a list's iterator: throws if Jackson asks for it while it writes another list by itself.
   */
  static void refuseNestedListInJackson() {
    // The first two frames are this method's and the list's. A LinkWriter shows that the module is
    // there.
    if (STACK.walk(frames -> frames.skip(2).limit(1).anyMatch(ModuleCheck::writesList))
        && STACK.walk(
            frames ->
                frames
                    .skip(2)
                    .dropWhile(ModuleCheck::writesList)
                    .takeWhile(frame -> !frame.getClassName().endsWith("Module$LinkWriter"))
                    .anyMatch(ModuleCheck::writesList))) {
      throw needed("Nested links with @JsonTypeInfo or static typing");
    }
  }

  private static boolean writesList(StackFrame frame) {
    return frame.getClassName().endsWith(".CollectionSerializer")
        && frame.getClassName().contains(".jackson.");
  }

  static IllegalStateException needed(String content) {
    return new IllegalStateException(
        content
            + " need the Delivery SDK's Jackson module. Call findAndRegisterModules() on the mapper, or findAndAddModules() on its builder.");
  }
}
