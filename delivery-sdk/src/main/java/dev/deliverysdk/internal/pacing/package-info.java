/**
 * When an attempt may leave: retry delays, the throttle lane, the rate limit and the circuit
 * breaker.
 */
@NullMarked
package dev.deliverysdk.internal.pacing;

import org.jspecify.annotations.NullMarked;
