package dev.deliverysdk.testkit;

import org.jspecify.annotations.Nullable;

/**
 * What happened to a variant, in the words of a webhook.
 *
 * @param previousStep only for {@code workflow_step_changed}
 */
record ItemEvent(Slot slot, String action, Variant variant, @Nullable String previousStep) {
  ItemEvent(Slot slot, String action, Variant variant) {
    this(slot, action, variant, null);
  }

  boolean isRemoval() {
    return action.equals("unpublished") || action.equals("deleted");
  }
}
