package dev.deliverysdk.internal.cache;

/**
 * The side of a {@code DeliveryCache} that only a client sees.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc knows @hidden; Error Prone does not.
public abstract class CacheHandle {
  final ContentCache behind;

  protected CacheHandle(ContentCache behind) {
    this.behind = behind;
  }
}
