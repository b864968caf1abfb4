package dev.deliverysdk.internal.cache;

/** The side of a {@code DeliveryCache} that only a client sees. */
public abstract class CacheHandle {
  final ContentCache behind;

  protected CacheHandle(ContentCache behind) {
    this.behind = behind;
  }
}
