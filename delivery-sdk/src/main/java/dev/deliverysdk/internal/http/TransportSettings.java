package dev.deliverysdk.internal.http;

import java.net.ProxySelector;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * How a client connects.
 *
 * @param proxy null for the JVM's settings
 * @param sslContext null for the JVM's default
 */
public record TransportSettings(
    Duration attemptTimeout,
    int maxConnections,
    Duration connectionLifetime,
    long maxResponseBytes,
    @Nullable ProxySelector proxy,
    @Nullable SSLContext sslContext) {}
