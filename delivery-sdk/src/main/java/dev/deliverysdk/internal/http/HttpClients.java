package dev.deliverysdk.internal.http;

import dev.deliverysdk.internal.wire.Environment;
import java.net.URI;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.apache.hc.client5.http.auth.CredentialsProvider;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.config.TlsConfig;
import org.apache.hc.client5.http.impl.async.CloseableHttpAsyncClient;
import org.apache.hc.client5.http.impl.async.HttpAsyncClients;
import org.apache.hc.client5.http.impl.auth.SystemDefaultCredentialsProvider;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManager;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.SystemDefaultRoutePlanner;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http2.HttpVersionPolicy;
import org.apache.hc.core5.http2.config.H2Config;
import org.apache.hc.core5.reactor.IOReactorConfig;
import org.apache.hc.core5.ssl.SSLContexts;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Configures HttpClient to make one attempt and no more, using only what 5.5 and 5.6 both have. */
final class HttpClients {
  /** Below the minute after which load balancers and NATs begin to forget idle connections. */
  static final TimeValue MAX_IDLE = TimeValue.ofSeconds(30);

  private static final int MAX_HEADER_BYTES = 32 * 1024;
  private static final int MAX_HEADERS = 200;
  private static final int BUFFER_BYTES = 32 * 1024;
  private static final int HTTP2_WINDOW_BYTES = 4 * 1024 * 1024;
  private static final int MAX_IO_THREADS = 4;

  private static final List<Logger> HEADER_LOGS =
      Stream.of("http.headers", "http2.frame", "http2.frame.payload")
          .map(name -> LoggerFactory.getLogger("org.apache.hc.client5." + name))
          .toList();

  private HttpClients() {}

  static PoolingAsyncClientConnectionManager pool(
      Environment environment, TransportSettings settings) {
    // Our own timer ends an attempt. These only clear away a connect that it has left behind.
    Timeout backstop =
        Timeout.ofMilliseconds(
            Math.min(settings.attemptTimeout().toMillis() + 1000, Integer.MAX_VALUE));
    SSLContext sslContext = settings.sslContext();
    return PoolingAsyncClientConnectionManagerBuilder.create()
        .setMaxConnTotal(settings.maxConnections())
        .setMaxConnPerRoute(settings.maxConnections())
        .setTlsStrategy(
            new DefaultClientTlsStrategy(
                sslContext != null ? sslContext : SSLContexts.createSystemDefault()))
        .setTlsConfigResolver(
            host ->
                TlsConfig.custom()
                    .setHandshakeTimeout(backstop)
                    .setVersionPolicy(versionPolicy(environment))
                    .build())
        .setDefaultConnectionConfig(
            ConnectionConfig.custom()
                .setConnectTimeout(backstop)
                .setSocketTimeout(backstop)
                .setTimeToLive(TimeValue.of(settings.connectionLifetime()))
                // The reactor sees a close by itself, and an unanswered check would hold its lease
                // for ever.
                .setValidateAfterInactivity(TimeValue.NEG_ONE_MILLISECOND)
                .build())
        .build();
  }

  static CloseableHttpAsyncClient client(
      PoolingAsyncClientConnectionManager pool,
      Environment environment,
      TransportSettings settings,
      ThreadFactory threads) {
    int ioThreads =
        Math.max(1, Math.min(MAX_IO_THREADS, Runtime.getRuntime().availableProcessors() / 2));
    return HttpAsyncClients.custom()
        .setConnectionManager(pool)
        .setThreadFactory(threads)
        .setIOReactorConfig(IOReactorConfig.custom().setIoThreadCount(ioThreads).build())
        .setRoutePlanner(new SystemDefaultRoutePlanner(settings.proxy()))
        .setDefaultCredentialsProvider(proxyCredentials(environment))
        .disableAutomaticRetries()
        .disableRedirectHandling()
        .disableCookieManagement()
        .disableConnectionState()
        .disableAuthCaching()
        // The default decorator logs every byte at debug level, and so the key.
        .setIoSessionDecorator(session -> session)
        .setKeepAliveStrategy((response, context) -> MAX_IDLE)
        .setDefaultRequestConfig(
            RequestConfig.custom()
                .setConnectionRequestTimeout(Timeout.DISABLED)
                .setContentCompressionEnabled(false)
                .setProtocolUpgradeEnabled(false)
                .build())
        .setHttp1Config(
            Http1Config.custom()
                .setBufferSize(BUFFER_BYTES)
                .setMaxLineLength(MAX_HEADER_BYTES)
                .setMaxHeaderCount(MAX_HEADERS)
                .build())
        .setH2Config(
            H2Config.custom()
                .setPushEnabled(false)
                .setInitialWindowSize(HTTP2_WINDOW_BYTES)
                .setMaxHeaderListSize(MAX_HEADER_BYTES)
                .build())
        .addExecInterceptorFirst("lease", RoundTrip::lease)
        .addExecInterceptorLast("send", RoundTrip::send)
        .build();
  }

  /**
   * HttpClient copies headers before it logs HTTP/2, so only HTTP/1.1 can keep a key out of logs.
   */
  private static HttpVersionPolicy versionPolicy(Environment environment) {
    boolean wouldLogKey =
        environment.apiKey() != null && HEADER_LOGS.stream().anyMatch(Logger::isDebugEnabled);
    return wouldLogKey ? HttpVersionPolicy.FORCE_HTTP_1 : HttpVersionPolicy.NEGOTIATE;
  }

  /** The JVM's credentials answer a proxy's challenge, but never the API's own. */
  private static CredentialsProvider proxyCredentials(Environment environment) {
    CredentialsProvider system = new SystemDefaultCredentialsProvider();
    URI api = environment.baseUrl();
    return (scope, context) ->
        api.getHost().equalsIgnoreCase(scope.getHost())
                && (api.getPort() < 0 || api.getPort() == scope.getPort())
            ? null
            : system.getCredentials(scope, context);
  }
}
