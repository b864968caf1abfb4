/**
 * Calls, their threads, and the stages that decide whether and when a request is sent: retry,
 * pacing and breaker.
 */
@NullMarked
package dev.deliverysdk.internal.engine;

import org.jspecify.annotations.NullMarked;
