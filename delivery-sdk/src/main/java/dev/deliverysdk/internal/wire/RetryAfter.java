package dev.deliverysdk.internal.wire;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the wait that a reply asks for. */
public final class RetryAfter {
  private static final Pattern SECONDS = Pattern.compile("\\d+(\\.\\d+)?");
  private static final Pattern WEEKDAY = Pattern.compile("^\\p{Alpha}+,? +");

  /** RFC 9110's three forms of a date, without the weekday, which adds nothing. */
  private static final DateTimeFormatter HTTP_DATE =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern("[d MMM uuuu HH:mm:ss 'GMT']")
          .optionalStart()
          .appendPattern("d-MMM-")
          .appendValueReduced(ChronoField.YEAR, 2, 4, 1990)
          .appendPattern(" HH:mm:ss 'GMT'")
          .optionalEnd()
          .appendPattern("[MMM [ ]d HH:mm:ss uuuu]")
          .toFormatter(Locale.US)
          .withZone(ZoneOffset.UTC);

  private RetryAfter() {}

  /** Empty unless the header names a time in the future. */
  public static Optional<Duration> of(Reply reply) {
    return reply
        .header("retry-after")
        .map(String::strip)
        .flatMap(
            value ->
                SECONDS.matcher(value).matches()
                    ? Optional.of(seconds(value))
                    : until(value, reply))
        .filter(wait -> wait.compareTo(Duration.ZERO) > 0)
        .map(Durations::capped);
  }

  private static Duration seconds(String digits) {
    // The cast saturates, so any number of digits is a long wait and not an error.
    return Duration.ofNanos((long) Math.ceil(Double.parseDouble(digits) * 1e9));
  }

  /** Measures on the server's clock, which may be minutes off ours. */
  private static Optional<Duration> until(String value, Reply reply) {
    Instant now = reply.header("date").flatMap(RetryAfter::date).orElseGet(Instant::now);
    return date(value).map(then -> Duration.between(now, then));
  }

  private static Optional<Instant> date(String value) {
    try {
      return Optional.of(
          HTTP_DATE.parse(WEEKDAY.matcher(value.strip()).replaceFirst(""), Instant::from));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
