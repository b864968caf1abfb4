package dev.deliverysdk.internal.http;

import org.apache.hc.core5.reactor.IOSession;
import org.jspecify.annotations.Nullable;

/**
 * A socket that is ready for requests.
 *
 * @param http2 null if it speaks HTTP/1.1
 */
record Session(IOSession io, Route route, @Nullable Http2State http2) {}
