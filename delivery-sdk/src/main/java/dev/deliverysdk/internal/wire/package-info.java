/** Requests and replies as plain values, free of any HTTP client. */
@NullMarked
package dev.deliverysdk.internal.wire;

import org.jspecify.annotations.NullMarked;
