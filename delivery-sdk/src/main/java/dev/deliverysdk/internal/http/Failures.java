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

/** Says what went wrong on the wire, and whether another attempt could help. */
record Failures(Environment environment, Duration attemptTimeout) {
  DeliveryException of(Throwable failure) {
    if (failure instanceof DeliveryException ours) {
      return ours;
    }
    if (failure instanceof SocketTimeoutException) {
      return new DeliveryTimeoutException(
          "No whole reply within the attemptTimeout of " + attemptTimeout.toMillis() + " ms", null);
    }
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof CertificateException || cause instanceof SSLPeerUnverifiedException) {
        return transport("The server's certificate is not trusted", false, failure);
      }
      if (cause instanceof MessageConstraintException) {
        return PastLimitException.headers().toFailure();
      }
      if (cause instanceof PastLimitException pastLimit) {
        return pastLimit.toFailure();
      }
    }
    return transport("The connection failed", true, failure);
  }

  /** HttpCore quotes a malformed reply, which may echo the request. Such a cause is left out. */
  private DeliveryTransportException transport(
      String problem, boolean isTransient, Throwable cause) {
    String text = cause instanceof UnprocessedException ours ? ours.reason.text : cause.toString();
    String detail = environment.quote(text);
    return new DeliveryTransportException(
        problem + ": " + detail, isTransient, detail.equals(text) ? cause : null);
  }
}
