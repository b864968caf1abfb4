package dev.deliverysdk.cache.store;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collection;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Holds raw responses behind the memory of each instance, and carries invalidations between them.
 * The module {@code delivery-sdk-redis} has one; applications need not call these methods.
 *
 * <p>A store sees opaque keys, values and tags, and no API key. A value is gone once any of its
 * tags is invalidated. Implementations are thread-safe. Only {@link #open} may block, and every
 * future must end within a short time, by failing if need be.
 */
public interface SharedStore {
  /** The tag that every value has. */
  String EVERYTHING = "all";

  /**
   * Marks an edit. When an item is edited, its tag is sent twice: bare, and with this prefix. A
   * bare tag with no such twin is taken as a removal, because version 0.1.0 sends nothing else for
   * one.
   */
  String KEPT = "kept:";

  /** Marks a removal, which an edit of the same item in the same batch does not undo. */
  String WITHDRAWN = "withdrawn:";

  /** Starts serving a cache. It is called once, and must not fail because the store is down. */
  void open(Subscriber subscriber);

  /**
   * Looks a key up. It must not find what an earlier call of {@link #invalidate} on this instance
   * covers, even if that call has not got through.
   */
  CompletableFuture<Slot> lookUp(String key);

  /**
   * Drops the values that have any of these tags, and tells the other instances. If the future
   * fails, the store keeps trying.
   */
  CompletableFuture<?> invalidate(Collection<String> tags);

  /**
   * Whether the others' invalidations have been heard up to a moment ago. It is asked at every hit,
   * since a process that was frozen has had no chance to say that it is out of touch.
   */
  default boolean isUpToDate() {
    return true;
  }

  /** A key as it stood at one moment. */
  interface Slot {
    /** What the key held. */
    Optional<Value> value();

    /**
     * Stores a value, if it can. An invalidation since the look-up covers this value too, as it may
     * have been fetched before that. A value with a lifetime of zero empties the key.
     */
    void fill(Value value, Collection<String> tags);
  }

  /**
   * A stored response.
   *
   * @param bytes from its position to its limit; the receiver may consume it
   * @param lifetime how much longer it may be served
   */
  record Value(ByteBuffer bytes, Duration lifetime) {}

  /** The cache that a store serves. Its methods are quick, and may be called on any thread. */
  interface Subscriber {
    /** Another instance has invalidated these tags. */
    void invalidated(Collection<String> tags);

    /**
     * Says whether invalidations are getting through, which at first they are not. A store reports
     * those that were missed, or else {@link #EVERYTHING}, before it says that they are.
     */
    void inTouch(boolean inTouch);
  }
}
