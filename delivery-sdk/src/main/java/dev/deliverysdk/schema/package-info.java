/** What an environment defines: content types, taxonomies and languages. */
@NullMarked
package dev.deliverysdk.schema;

import org.jspecify.annotations.NullMarked;
