/** Content items, their elements, and the values that model records are made of. */
@NullMarked
package dev.deliverysdk.content;

import org.jspecify.annotations.NullMarked;
