/** Checks and reads the notifications that the CMS sends when content changes. */
@NullMarked
package dev.deliverysdk.webhook;

import org.jspecify.annotations.NullMarked;
