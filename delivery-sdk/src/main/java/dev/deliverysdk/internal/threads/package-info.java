/** A client's threads and its sense of time. */
@NullMarked
package dev.deliverysdk.internal.threads;

import org.jspecify.annotations.NullMarked;
