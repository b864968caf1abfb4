/** Slack Water, a small magazine on Spring Boot and the Delivery SDK. */
@NullMarked
package dev.deliverysdk.sample;

import org.jspecify.annotations.NullMarked;
