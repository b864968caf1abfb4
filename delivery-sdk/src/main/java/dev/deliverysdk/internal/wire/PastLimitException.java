package dev.deliverysdk.internal.wire;

import dev.deliverysdk.DeliveryTransportException;
import java.io.IOException;

/** The API answered, but with more than this client will take. */
public final class PastLimitException extends IOException {
  private static final long serialVersionUID = 1L;

  private final boolean isTransient;

  private PastLimitException(String message, boolean isTransient) {
    super(message);
    this.isTransient = isTransient;
  }

  public static PastLimitException body(long maxBytes) {
    return new PastLimitException(
        "The response is larger than the limit of "
            + maxBytes
            + " bytes. Ask for fewer items, elements or levels, or raise maxResponseBytes",
        false);
  }

  /** Other replies fill the budget, so a later attempt may well fit. */
  public static PastLimitException allBodies(long maxBytes) {
    return new PastLimitException(
        "The responses arriving at once are past their joint limit of " + maxBytes + " bytes",
        true);
  }

  public static PastLimitException headers() {
    return new PastLimitException("The response's headers are past the limit", false);
  }

  public DeliveryTransportException toFailure() {
    return new DeliveryTransportException(String.valueOf(getMessage()), isTransient, this);
  }
}
