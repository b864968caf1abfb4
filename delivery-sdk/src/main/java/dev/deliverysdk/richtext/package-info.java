/** Rich text as safe HTML, as plain text and as a tree. */
@NullMarked
package dev.deliverysdk.richtext;

import org.jspecify.annotations.NullMarked;
