/** The retry policy that every request goes through. */
@NullMarked
package dev.deliverysdk.retry;

import org.jspecify.annotations.NullMarked;
