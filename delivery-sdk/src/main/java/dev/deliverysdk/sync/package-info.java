/** Keeps a copy of the content, such as a search index, right as editors work. */
@NullMarked
package dev.deliverysdk.sync;

import org.jspecify.annotations.NullMarked;
