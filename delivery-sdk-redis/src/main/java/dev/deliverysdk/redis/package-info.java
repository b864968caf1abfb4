/** Shares a cache between instances, through Redis. */
@NullMarked
package dev.deliverysdk.redis;

import org.jspecify.annotations.NullMarked;
