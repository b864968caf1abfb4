/** Reads items from JSON and maps them to records. */
@NullMarked
package dev.deliverysdk.internal.mapping;

import org.jspecify.annotations.NullMarked;
