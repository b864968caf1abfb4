package dev.deliverysdk.testkit;

import java.util.Locale;

/** The two views of an environment. */
enum Slot {
  PUBLISHED,
  /** The latest version of each item, published or not. */
  PREVIEW;

  String wireName() {
    return name().toLowerCase(Locale.ROOT);
  }
}
