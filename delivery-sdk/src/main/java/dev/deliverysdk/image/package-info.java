/** URLs that resize, crop and convert images. */
@NullMarked
package dev.deliverysdk.image;

import org.jspecify.annotations.NullMarked;
