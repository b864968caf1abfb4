package dev.deliverysdk;

import org.jspecify.annotations.Nullable;

/**
 * No whole reply arrived: the connection failed or was cut, the reply broke a size limit, or the
 * client gave up for the reason in {@link #stopReason()}.
 */
public final class DeliveryTransportException extends DeliveryException {
  private static final long serialVersionUID = 1L;

  private final boolean isTransient;

  /** Creates the failure of one attempt. */
  public DeliveryTransportException(
      String message, boolean isTransient, @Nullable Throwable cause) {
    super(message, cause);
    this.isTransient = isTransient;
  }

  private DeliveryTransportException(
      DeliveryTransportException failure, int attempts, StopReason reason) {
    super(failure, attempts, reason);
    this.isTransient = failure.isTransient;
  }

  /** Whether another attempt could help: true for a reset, false for a bad certificate. */
  public boolean isTransient() {
    return isTransient;
  }

  @Override
  public DeliveryTransportException stopped(int attempts, StopReason reason) {
    return new DeliveryTransportException(this, attempts, reason);
  }
}
