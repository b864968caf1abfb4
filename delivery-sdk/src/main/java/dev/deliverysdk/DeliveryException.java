package dev.deliverysdk;

import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A failed call, or a failed attempt as a retry policy or a listener sees it. Messages never hold
 * an API key or a query string.
 */
public abstract sealed class DeliveryException extends RuntimeException
    permits DeliveryApiException,
        DeliveryTransportException,
        DeliveryTimeoutException,
        DeliveryMappingException {
  private static final long serialVersionUID = 1L;

  private final int attempts;
  private final @Nullable StopReason stopReason;

  DeliveryException(String message, @Nullable Throwable cause) {
    super(message, cause);
    this.attempts = 0;
    this.stopReason = null;
  }

  DeliveryException(DeliveryException failure, int attempts, StopReason stopReason) {
    super(failure.problem(), failure.getCause());
    this.attempts = attempts;
    this.stopReason = stopReason;
  }

  /** How many attempts the call made. Zero unless this exception ended a call. */
  public final int attempts() {
    return attempts;
  }

  /** Why the call gave up. Empty unless this exception ended a call. */
  public final Optional<StopReason> stopReason() {
    return Optional.ofNullable(stopReason);
  }

  /**
   * Returns a copy of this failure as the end of a call. The client does this; a test double may.
   */
  public abstract DeliveryException stopped(int attempts, StopReason reason);

  @Override
  public final String getMessage() {
    if (stopReason == null) {
      return problem();
    }
    String why = stopReason.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    return problem()
        + " [stopped after "
        + attempts
        + (attempts == 1 ? " attempt: " : " attempts: ")
        + why
        + "]";
  }

  private String problem() {
    return String.valueOf(super.getMessage());
  }
}
