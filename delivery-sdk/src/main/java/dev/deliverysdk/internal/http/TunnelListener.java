package dev.deliverysdk.internal.http;

import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.hc.core5.http.HttpConnection;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.HttpVersion;
import org.apache.hc.core5.http.Method;
import org.apache.hc.core5.http.impl.Http1StreamListener;

/**
 * Keeps a proxy's tunnel open. Many proxies accept a CONNECT in HTTP/1.0 or with "close", which
 * means nothing for a tunnel, but would make HttpCore close the socket. It runs on the I/O thread.
 */
final class TunnelListener implements Http1StreamListener {
  private final Set<HttpConnection> connecting = Collections.newSetFromMap(new WeakHashMap<>());

  @Override
  public void onRequestHead(HttpConnection connection, HttpRequest request) {
    if (Method.CONNECT.isSame(request.getMethod())) {
      connecting.add(connection);
    }
  }

  @Override
  public void onResponseHead(HttpConnection connection, HttpResponse response) {
    if (response.getCode() / 100 == 2 && connecting.remove(connection)) {
      response.setVersion(HttpVersion.HTTP_1_1);
      response.setHeaders();
    }
  }

  @Override
  public void onExchangeComplete(HttpConnection connection, boolean keepAlive) {}
}
