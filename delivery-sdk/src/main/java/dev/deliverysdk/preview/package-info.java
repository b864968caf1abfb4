/** Links from a preview page to the editor of the CMS. */
@NullMarked
package dev.deliverysdk.preview;

import org.jspecify.annotations.NullMarked;
