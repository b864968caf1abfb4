package dev.deliverysdk.spring;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A setting that stops the start. It has no cause, since Spring's own exceptions quote values. */
final class SettingException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  SettingException(String message) {
    super(message);
  }

  /** The name is the part after {@code delivery.}. */
  static SettingException of(String name, String remedy) {
    return new SettingException(
        "Cannot use " + DeliveryProperties.PREFIX + "." + name + ". " + remedy);
  }

  /** Hands a setting to the SDK if it is set, and names it if the SDK refuses. */
  static <T> void apply(String name, @Nullable T value, Consumer<T> setter) {
    if (value != null) {
      check(
          name,
          () -> {
            setter.accept(value);
            return value;
          });
    }
  }

  static <T> T check(String name, Supplier<T> use) {
    try {
      return use.get();
    } catch (IllegalArgumentException refusal) {
      throw of(name, String.valueOf(refusal.getMessage()));
    }
  }
}
