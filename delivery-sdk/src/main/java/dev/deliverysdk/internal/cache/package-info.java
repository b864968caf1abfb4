/** What the cache holds, what each entry depends on, and when it is no longer right. */
@NullMarked
package dev.deliverysdk.internal.cache;

import org.jspecify.annotations.NullMarked;
