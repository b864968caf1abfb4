/**
 * Queries: immutable values that say what to fetch. Start at {@link dev.deliverysdk.query.Query}.
 */
@NullMarked
package dev.deliverysdk.query;

import org.jspecify.annotations.NullMarked;
