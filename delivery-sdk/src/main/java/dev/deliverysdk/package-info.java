/** The client, its errors and its listener. Start at {@link dev.deliverysdk.DeliveryClient}. */
@NullMarked
package dev.deliverysdk;

import org.jspecify.annotations.NullMarked;
