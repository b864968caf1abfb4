/** A cache for decoded results. */
@NullMarked
package dev.deliverysdk.cache;

import org.jspecify.annotations.NullMarked;
