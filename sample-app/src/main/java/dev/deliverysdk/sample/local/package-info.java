/** Local mode and its resilience lab. A site of your own doesn't need this package. */
@NullMarked
package dev.deliverysdk.sample.local;

import org.jspecify.annotations.NullMarked;
