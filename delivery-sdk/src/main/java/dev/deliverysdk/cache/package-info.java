/** A cache for decoded results, and the contract of a store that instances share. */
@NullMarked
package dev.deliverysdk.cache;

import org.jspecify.annotations.NullMarked;
