/** Reads the JSON of content types, taxonomies and languages. */
@NullMarked
package dev.deliverysdk.internal.schema;

import org.jspecify.annotations.NullMarked;
