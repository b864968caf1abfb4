package dev.deliverysdk.internal.wire;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/** Reads the API's timestamps. Every item has some, and the JDK's general parser is slow. */
public final class Timestamps {
  private static final String LAYOUT = "0000-00-00T00:00:00.000000000";
  private static final int FRACTION_START = 20;

  private Timestamps() {}

  /**
   * Reads an ISO 8601 date and time with an offset.
   *
   * @throws DateTimeException if the text is none
   */
  public static Instant parse(String text) {
    if (!hasUsualLayout(text)) {
      return OffsetDateTime.parse(text).toInstant();
    }
    int nanos = 0;
    for (int i = FRACTION_START; i < LAYOUT.length(); i++) {
      nanos = nanos * 10 + (i < text.length() - 1 ? text.charAt(i) - '0' : 0);
    }
    int year = twoDigits(text, 0) * 100 + twoDigits(text, 2);
    return LocalDateTime.of(
            year,
            twoDigits(text, 5),
            twoDigits(text, 8),
            twoDigits(text, 11),
            twoDigits(text, 14),
            twoDigits(text, 17),
            nanos)
        .toInstant(ZoneOffset.UTC);
  }

  private static boolean hasUsualLayout(String text) {
    int end = text.length() - 1;
    if (end < FRACTION_START - 1 || end > LAYOUT.length() || text.charAt(end) != 'Z') {
      return false;
    }
    for (int i = 0; i < end; i++) {
      char actual = text.charAt(i);
      char expected = LAYOUT.charAt(i);
      if (expected == '0' ? actual < '0' || actual > '9' : actual != expected) {
        return false;
      }
    }
    return true;
  }

  private static int twoDigits(String text, int start) {
    return (text.charAt(start) - '0') * 10 + text.charAt(start + 1) - '0';
  }
}
