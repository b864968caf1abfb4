package dev.deliverysdk.internal.wire;

import dev.deliverysdk.DeliveryTransportException;
import java.io.IOException;

/** The API answered, but with more than this client will take. */
public final class PastLimitException extends IOException {
  private static final long serialVersionUID = 1L;

  private PastLimitException(String message) {
    super(message);
  }

  public static PastLimitException body(long maxBytes) {
    return new PastLimitException(
        "The response is larger than the limit of "
            + maxBytes
            + " bytes. Ask for fewer items, elements or levels, or raise maxResponseBytes");
  }

  public static PastLimitException headers() {
    return new PastLimitException("The response's headers are past the limit");
  }

  public DeliveryTransportException toFailure() {
    return new DeliveryTransportException(String.valueOf(getMessage()), false, this);
  }
}
