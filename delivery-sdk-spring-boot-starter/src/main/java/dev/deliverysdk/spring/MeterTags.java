package dev.deliverysdk.spring;

import dev.deliverysdk.DeliveryListener;
import dev.deliverysdk.DeliveryTimeoutException;
import java.util.Locale;

/** Words that meters and observations share. Each comes from a small, fixed set. */
final class MeterTags {
  private MeterTags() {}

  static String value(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  static String status(DeliveryListener.Attempt attempt) {
    if (attempt.status().isPresent()) {
      return String.valueOf(attempt.status().getAsInt());
    }
    return attempt.failure().orElse(null) instanceof DeliveryTimeoutException
        ? "timeout"
        : "io_error";
  }
}
