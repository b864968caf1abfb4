package dev.deliverysdk;

import org.jspecify.annotations.Nullable;

/** An attempt outlasted the client's {@code attemptTimeout}, or a call its {@code timeout}. */
public final class DeliveryTimeoutException extends DeliveryException {
  private static final long serialVersionUID = 1L;

  /** Creates the failure of one attempt. */
  public DeliveryTimeoutException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  private DeliveryTimeoutException(
      DeliveryTimeoutException failure, int attempts, StopReason reason) {
    super(failure, attempts, reason);
  }

  @Override
  public DeliveryTimeoutException stopped(int attempts, StopReason reason) {
    return new DeliveryTimeoutException(this, attempts, reason);
  }
}
