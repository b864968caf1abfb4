package dev.deliverysdk;

import org.jspecify.annotations.Nullable;

/** A successful reply was not the expected JSON, or its content does not fit a model. */
public final class DeliveryMappingException extends DeliveryException {
  private static final long serialVersionUID = 1L;

  /** Creates the failure of one attempt. */
  public DeliveryMappingException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  private DeliveryMappingException(
      DeliveryMappingException failure, int attempts, StopReason reason) {
    super(failure, attempts, reason);
  }

  @Override
  public DeliveryMappingException stopped(int attempts, StopReason reason) {
    return new DeliveryMappingException(this, attempts, reason);
  }
}
