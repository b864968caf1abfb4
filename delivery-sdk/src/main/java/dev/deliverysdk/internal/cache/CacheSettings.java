package dev.deliverysdk.internal.cache;

import dev.deliverysdk.cache.store.SharedStore;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What a cache goes by. Its builder explains each. */
public record CacheSettings(
    Duration lifetime,
    Duration staleFor,
    Duration patience,
    long maxBytes,
    @Nullable Duration syncInterval,
    @Nullable SharedStore store,
    LongSupplier ticker) {}
