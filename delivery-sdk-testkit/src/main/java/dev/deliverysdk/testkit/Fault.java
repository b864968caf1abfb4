package dev.deliverysdk.testkit;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * One way for a request to go wrong, to be handed to {@link Faults}. Immutable. An argument out of
 * range throws {@link IllegalArgumentException}.
 */
public final class Fault {
  static final Fault NONE = delay(Duration.ZERO);

  private static final DateTimeFormatter HTTP_DATE =
      DateTimeFormatter.ofPattern("EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
          .withZone(ZoneOffset.UTC);

  private final Function<Supplier<Reply>, Reply> effect;
  private final Duration delay;
  private final Predicate<ReceivedRequest> chosen;

  private Fault(Function<Supplier<Reply>, Reply> effect, Duration delay) {
    this(effect, delay, request -> true);
  }

  private Fault(
      Function<Supplier<Reply>, Reply> effect, Duration delay, Predicate<ReceivedRequest> chosen) {
    this.effect = effect;
    this.delay = delay;
    this.chosen = chosen;
  }

  /** Answers with a status from 400 to 599 and the API's error body. */
  public static Fault status(int status) {
    if (status < 400 || status > 599) {
      throw new IllegalArgumentException("A fault's status is from 400 to 599, not " + status);
    }
    ApiError error =
        status == 429
            ? new ApiError(
                status, ApiError.RATE_LIMITED, "The API rate limit was exceeded. Try again later.")
            : new ApiError(
                status,
                ApiError.UNSPECIFIED,
                "The local Delivery API was told to fail with " + status + ".");
    return new Fault(answer -> error.reply(), Duration.ZERO);
  }

  /** Resets the connection without an answer. */
  public static Fault reset() {
    return new Fault(answer -> Reply.RESET, Duration.ZERO);
  }

  /** Sends the headers and half of the body, then closes the connection. */
  public static Fault cutBody() {
    return new Fault(answer -> answer.get().cut(), Duration.ZERO);
  }

  /** Works out the answer at once, and holds it back for this long. */
  public static Fault delay(Duration delay) {
    return new Fault(Supplier::get, requireNotNegative(delay));
  }

  /** Works out the answer at once, and holds it back until {@link Faults#clear}. */
  public static Fault stall() {
    return delay(ChronoUnit.MILLENNIA.getDuration());
  }

  /** Adds {@code Retry-After} in seconds, rounded up. */
  public Fault retryAfter(Duration wait) {
    return retryAfter(String.valueOf(wholeSeconds(wait)));
  }

  /** Adds {@code Retry-After} with exactly this value, which may be nonsense. */
  public Fault retryAfter(String value) {
    return andThen(reply -> reply.with("Retry-After", value));
  }

  /**
   * Adds {@code Retry-After} as a date, this long (rounded up) after the response's {@code Date}.
   */
  public Fault retryAfterDate(Duration wait) {
    long seconds = wholeSeconds(wait);
    return andThen(
        reply -> {
          Instant now = Instant.now();
          return reply
              .with("Date", HTTP_DATE.format(now))
              .with("Retry-After", HTTP_DATE.format(now.plusSeconds(seconds)));
        });
  }

  /**
   * Aims the fault at the requests that pass a test. Other requests neither meet it nor use it up.
   * Requests wait while the test runs, so it must not send any.
   */
  public Fault when(Predicate<ReceivedRequest> test) {
    return new Fault(effect, delay, chosen.and(test));
  }

  boolean aimsAt(ReceivedRequest request) {
    return chosen.test(request);
  }

  Reply applyTo(Supplier<Reply> answer) {
    return effect.apply(answer);
  }

  Duration holdTime() {
    return delay;
  }

  static Duration requireNotNegative(Duration duration) {
    if (duration.isNegative()) {
      throw new IllegalArgumentException("The duration " + duration + " is negative");
    }
    return duration;
  }

  private Fault andThen(UnaryOperator<Reply> change) {
    return new Fault(effect.andThen(change), delay, chosen);
  }

  private static long wholeSeconds(Duration wait) {
    return requireNotNegative(wait).plusNanos(999_999_999).toSeconds();
  }
}
