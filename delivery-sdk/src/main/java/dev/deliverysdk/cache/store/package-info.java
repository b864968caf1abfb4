/** The contract of a store that the caches of many instances share. */
@NullMarked
package dev.deliverysdk.cache.store;

import org.jspecify.annotations.NullMarked;
