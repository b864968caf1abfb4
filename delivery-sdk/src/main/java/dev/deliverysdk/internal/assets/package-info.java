/** Asset URLs, as both mapping and rendering need them. */
@NullMarked
package dev.deliverysdk.internal.assets;

import org.jspecify.annotations.NullMarked;
