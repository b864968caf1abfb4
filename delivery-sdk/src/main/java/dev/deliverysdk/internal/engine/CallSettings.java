package dev.deliverysdk.internal.engine;

import dev.deliverysdk.DeliveryListener;
import dev.deliverysdk.internal.mapping.Mapping;
import dev.deliverysdk.internal.pacing.Breaker;
import dev.deliverysdk.internal.pacing.RateLimit;
import dev.deliverysdk.internal.pacing.Retries;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/**
 * What every call of a client goes by.
 *
 * @param retries gives the policy for one request
 */
public record CallSettings(
    Duration timeout,
    Supplier<Retries> retries,
    RateLimit rateLimit,
    Breaker breaker,
    Mapping mapping,
    List<DeliveryListener> listeners) {}
