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

  /** Throws if the caller's caller is Jackson, and writes one list by itself within another. */
  static void refuseNestedListInJackson() {
    if (STACK.walk(frames -> frames.skip(2).limit(1).anyMatch(WRITES_LIST))
        && STACK.walk(frames -> frames.skip(2).dropWhile(WRITES_LIST).anyMatch(WRITES_LIST))) {
      throw new IllegalStateException(
          "Nested links with @JsonTypeInfo or static typing need the Delivery SDK's Jackson module, which ends their cycles. Call findAndRegisterModules() on the mapper, or findAndAddModules() on its builder.");
    }
  }
}
