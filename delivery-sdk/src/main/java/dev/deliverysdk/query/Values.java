package dev.deliverysdk.query;

import dev.deliverysdk.internal.wire.Request;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;

/** Checks that the API can express a value. Messages name the field, never the value. */
final class Values {
  private static final int MAX_NUMBER_DIGITS = 100;

  private Values() {}

  static int atLeast(int least, int value, String name) {
    if (value < least) {
      throw new IllegalArgumentException(
          name + " must be at least " + least + ", but is " + value + ".");
    }
    return value;
  }

  static String elementCodename(String codename) {
    boolean valid = !codename.isEmpty();
    for (int i = 0; i < codename.length(); i++) {
      char c = codename.charAt(i);
      valid &= (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_';
    }
    if (!valid) {
      throw new IllegalArgumentException(
          "An element's codename has only a-z, 0-9 and _, as in post_date, but this is \""
              + Request.encode(codename)
              + "\".");
    }
    return codename;
  }

  static String text(String field, String value) {
    if (value.isEmpty()) {
      throw new IllegalArgumentException(
          "The API cannot compare "
              + field
              + " with an empty string. Use isEmpty() or isNotEmpty().");
    }
    return value;
  }

  static String list(String field, Collection<String> values) {
    if (values.isEmpty()) {
      throw new IllegalArgumentException(
          "The list for " + field + " is empty. Give at least one value, or leave it out.");
    }
    for (String value : values) {
      if (text(field, value).indexOf(',') >= 0) {
        throw new IllegalArgumentException(
            "A value for "
                + field
                + " has a comma, which the API would read as two values."
                + " Compare with one value at a time, using eq, neq, gte or lte.");
      }
    }
    return String.join(",", values);
  }

  static BigDecimal decimal(Number number) {
    if (!(number instanceof BigDecimal) && !Double.isFinite(number.doubleValue())) {
      throw new IllegalArgumentException(
          "A number in a filter must be finite, but is " + number + ".");
    }
    BigDecimal decimal = new BigDecimal(number.toString()).stripTrailingZeros();
    if (Math.abs((long) decimal.scale()) > MAX_NUMBER_DIGITS) {
      throw new IllegalArgumentException(
          "A number in a filter can have at most " + MAX_NUMBER_DIGITS + " digits.");
    }
    return decimal;
  }

  /** The API compares dates as strings, which works only while years have four digits. */
  static String utc(Instant instant) {
    String text = instant.toString();
    if (!Character.isDigit(text.charAt(0))) {
      throw new IllegalArgumentException(
          "A date in a filter must be in the years 0 to 9999. For an open range, use gte or lte alone.");
    }
    return text;
  }

  static Instant secondBelow(Instant instant) {
    return instant.truncatedTo(ChronoUnit.SECONDS);
  }

  static Instant secondAbove(Instant instant) {
    return instant.equals(secondBelow(instant)) ? instant : nextSecond(instant);
  }

  static Instant nextSecond(Instant instant) {
    return instant.isAfter(Instant.MAX.minusSeconds(1))
        ? instant
        : secondBelow(instant).plusSeconds(1);
  }
}
