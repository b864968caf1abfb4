/** The one asynchronous engine, of which blocking, future and Rx calls are views. */
@NullMarked
package dev.deliverysdk.internal.engine;

import org.jspecify.annotations.NullMarked;
