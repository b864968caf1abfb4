package dev.deliverysdk.internal.engine;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.DeliveryTimeoutException;
import dev.deliverysdk.DeliveryTransportException;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.internal.wire.PastLimitException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the end of an attempt says about the API. A null failure is a success. */
public final class FailureKinds {
  private FailureKinds() {}

  /**
   * Whether a failure shows that the API is down. A 429, a 404 or a reply that is too large or does
   * not fit its model shows that it is up.
   */
  static boolean isOutage(@Nullable Throwable failure) {
    return failure instanceof DeliveryTimeoutException
        || (failure instanceof DeliveryTransportException
            && !(failure.getCause() instanceof PastLimitException))
        || (failure instanceof DeliveryApiException api
            && (api.status() >= 500 || api.status() == 408));
  }

  /** Whether an attempt that ended so had a whole reply, of any status. */
  static boolean isAnswer(@Nullable Throwable failure) {
    return failure == null
        || failure instanceof DeliveryApiException
        || failure instanceof DeliveryMappingException;
  }

  public static boolean isThrottle(@Nullable Throwable failure) {
    return failure instanceof DeliveryApiException api && api.status() == 429;
  }

  /** The wait that a failure's reply asked for, if any. */
  public static Optional<Duration> retryAfter(@Nullable Throwable failure) {
    return failure instanceof DeliveryApiException api ? api.retryAfter() : Optional.empty();
  }

  /** Why a failure is final, or null if it is only that of one attempt. */
  public static @Nullable StopReason stopReason(@Nullable Throwable failure) {
    return failure instanceof DeliveryException ours ? ours.stopReason().orElse(null) : null;
  }
}
