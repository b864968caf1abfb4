/**
 * A local Delivery API for tests, demos and front-end work. Start with {@link
 * dev.deliverysdk.testkit.LocalDeliveryApi}.
 */
@NullMarked
package dev.deliverysdk.testkit;

import org.jspecify.annotations.NullMarked;
