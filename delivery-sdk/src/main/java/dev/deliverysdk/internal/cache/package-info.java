/**
 * The cache's stage and its entries. Start at {@link dev.deliverysdk.internal.cache.CacheStage}.
 */
@NullMarked
package dev.deliverysdk.internal.cache;

import org.jspecify.annotations.NullMarked;
