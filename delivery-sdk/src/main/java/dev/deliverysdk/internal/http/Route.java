package dev.deliverysdk.internal.http;

import static java.util.Objects.requireNonNullElse;

import dev.deliverysdk.DeliveryTransportException;
import dev.deliverysdk.internal.wire.Pair;
import dev.deliverysdk.internal.wire.Reply;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.apache.hc.client5.http.auth.AuthChallenge;
import org.apache.hc.client5.http.auth.AuthScheme;
import org.apache.hc.client5.http.auth.ChallengeType;
import org.apache.hc.client5.http.impl.auth.AuthChallengeParser;
import org.apache.hc.client5.http.impl.auth.BasicScheme;
import org.apache.hc.client5.http.impl.auth.DigestScheme;
import org.apache.hc.client5.http.impl.auth.SystemDefaultCredentialsProvider;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.URIScheme;
import org.apache.hc.core5.http.message.ParserCursor;
import org.apache.hc.core5.http.support.BasicRequestBuilder;
import org.jspecify.annotations.Nullable;

/** The way to a host: direct, or through an HTTP proxy. */
record Route(HttpHost host, @Nullable HttpHost proxy) {
  private static final String LOGIN = "proxy-authorization";

  static Route direct(HttpHost host) {
    return new Route(host, null);
  }

  /** Asks the selector, or else the JVM's. This may block. */
  static Route to(HttpHost host, @Nullable ProxySelector chosen) {
    ProxySelector selector = chosen != null ? chosen : ProxySelector.getDefault();
    List<Proxy> proxies = selector == null ? List.of() : selector.select(URI.create(host.toURI()));
    if (proxies.isEmpty() || proxies.get(0).type() == Proxy.Type.DIRECT) {
      return direct(host);
    }
    for (Proxy proxy : proxies) {
      if (proxy.type() == Proxy.Type.HTTP && proxy.address() instanceof InetSocketAddress address) {
        return new Route(host, new HttpHost(address.getHostString(), address.getPort()));
      }
    }
    throw new DeliveryTransportException(
        "The proxy settings name a SOCKS proxy, which this client cannot use. Give proxy(...) an"
            + " HTTP proxy, or ProxySelector.of(null) to connect directly",
        false,
        null);
  }

  static boolean isSecure(HttpHost host) {
    return URIScheme.HTTPS.same(host.getSchemeName());
  }

  HttpHost firstHop() {
    return requireNonNullElse(proxy, host);
  }

  /** A copy for HttpCore to add to. A proxy that does not tunnel needs the whole URL. */
  HttpRequest address(HttpRequest request) {
    boolean forwarded = proxy != null && !isSecure(host);
    return BasicRequestBuilder.copy(request).setAbsoluteRequestUri(forwarded).build();
  }

  boolean isFirstChallenge(HttpRequest request, Reply reply) {
    return proxy != null
        && reply.status() == HttpStatus.SC_PROXY_AUTHENTICATION_REQUIRED
        && !request.containsHeader(LOGIN);
  }

  /** If the JVM has credentials for the challenge, adds them to the request. This may block. */
  boolean logIn(HttpRequest request, Reply reply) {
    HttpClientContext context = HttpClientContext.create();
    try {
      for (AuthScheme scheme : List.of(new DigestScheme(), new BasicScheme())) {
        for (AuthChallenge challenge : challenges(reply)) {
          if (challenge.getSchemeName().equalsIgnoreCase(scheme.getName())) {
            scheme.processChallenge(challenge, context);
            if (scheme.isResponseReady(proxy, new SystemDefaultCredentialsProvider(), context)) {
              request.addHeader(
                  LOGIN, scheme.generateAuthResponse(proxy, address(request), context));
              return true;
            }
          }
        }
      }
      return false;
    } catch (HttpException malformedChallenge) {
      return false;
    }
  }

  private static List<AuthChallenge> challenges(Reply reply) throws HttpException {
    List<AuthChallenge> challenges = new ArrayList<>();
    for (Pair header : reply.headers()) {
      if (header.name().equals("proxy-authenticate")) {
        ParserCursor whole = new ParserCursor(0, header.value().length());
        challenges.addAll(
            AuthChallengeParser.INSTANCE.parse(ChallengeType.PROXY, header.value(), whole));
      }
    }
    return challenges;
  }
}
