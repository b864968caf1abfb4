package dev.deliverysdk;

import dev.deliverysdk.internal.cache.ContentCache;
import dev.deliverysdk.internal.engine.RateLimit;
import dev.deliverysdk.internal.engine.Retries;
import dev.deliverysdk.internal.http.TransportSettings;
import dev.deliverysdk.internal.mapping.Mapping;
import dev.deliverysdk.internal.wire.Environment;
import dev.deliverysdk.internal.wire.RequestDefaults;
import dev.failsafe.Bulkhead;
import dev.failsafe.CircuitBreaker;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a client goes by. {@link DeliveryClientBuilder} explains each setting. */
record ClientSettings(
    Environment environment,
    RequestDefaults defaults,
    Mapping mapping,
    TransportSettings transport,
    Duration timeout,
    Supplier<Retries> retries,
    Duration maxRetryAfter,
    RateLimit.@Nullable Settings rateLimit,
    @Nullable CircuitBreaker<Object> circuitBreaker,
    @Nullable Bulkhead<?> bulkhead,
    @Nullable ContentCache cache,
    @Nullable Executor executor,
    List<DeliveryListener> listeners) {}
