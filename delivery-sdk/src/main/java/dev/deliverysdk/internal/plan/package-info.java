/** What a query and a client know of each other, and the decoders of whole responses. */
@NullMarked
package dev.deliverysdk.internal.plan;

import org.jspecify.annotations.NullMarked;
