/** What the site asks the Delivery API for, and in which languages. */
@NullMarked
package dev.deliverysdk.sample.content;

import org.jspecify.annotations.NullMarked;
