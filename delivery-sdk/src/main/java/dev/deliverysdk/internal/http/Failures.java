package dev.deliverysdk.internal.http;

import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.DeliveryTimeoutException;
import dev.deliverysdk.DeliveryTransportException;
import dev.deliverysdk.internal.wire.Environment;
import dev.deliverysdk.internal.wire.PastLimitException;
import java.net.SocketTimeoutException;
import java.security.cert.CertificateException;
import java.time.Duration;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.hc.core5.http.MessageConstraintException;
import org.apache.hc.core5.http2.hpack.HeaderListConstraintException;

/** Says what went wrong on the wire, and whether another attempt could help. */
record Failures(Environment environment, Duration attemptTimeout) {
  DeliveryException of(Exception failure) {
    if (failure instanceof SocketTimeoutException) {
      return new DeliveryTimeoutException(
          "No whole reply within the attemptTimeout of " + attemptTimeout.toMillis() + " ms", null);
    }
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof CertificateException || cause instanceof SSLPeerUnverifiedException) {
        return transport("The server's certificate is not trusted", false, failure);
      }
      if (cause instanceof MessageConstraintException
          || cause instanceof HeaderListConstraintException) {
        return PastLimitException.headers().toFailure();
      }
      if (cause instanceof PastLimitException pastLimit) {
        return pastLimit.toFailure();
      }
    }
    return transport("The connection failed", true, failure);
  }

  static DeliveryException tunnelRefused(int status) {
    return new DeliveryTransportException(
        "The proxy refused to connect: HTTP " + status, status >= 500, null);
  }

  /** HttpClient quotes a malformed reply, which may echo the request. Such a cause is left out. */
  private DeliveryTransportException transport(
      String problem, boolean isTransient, Exception cause) {
    String detail = environment.quote(cause.toString());
    return new DeliveryTransportException(
        problem + ": " + detail, isTransient, detail.equals(cause.toString()) ? cause : null);
  }
}
