package dev.deliverysdk;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The server answered with a status other than success. */
public final class DeliveryApiException extends DeliveryException {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final String apiMessage;
  private final @Nullable Integer errorCode;
  private final @Nullable Integer specificCode;
  private final @Nullable String requestId;
  private final @Nullable Duration retryAfter;
  private final boolean fromApi;

  @SuppressWarnings("serial") // The JDK's immutable collections are serializable.
  private final Map<String, List<String>> headers;

  /** Creates the failure of one attempt. What the server did not send is {@code null}. */
  public DeliveryApiException(
      int status,
      String apiMessage,
      @Nullable Integer errorCode,
      @Nullable Integer specificCode,
      @Nullable String requestId,
      @Nullable Duration retryAfter) {
    this(status, apiMessage, errorCode, specificCode, requestId, retryAfter, true, Map.of());
  }

  /** Creates the failure of one attempt, with all that is known of its reply. */
  public DeliveryApiException(
      int status,
      String apiMessage,
      @Nullable Integer errorCode,
      @Nullable Integer specificCode,
      @Nullable String requestId,
      @Nullable Duration retryAfter,
      boolean fromApi,
      Map<String, List<String>> headers) {
    super(
        "HTTP "
            + status
            + (apiMessage.isEmpty() ? "" : ": " + apiMessage)
            + (errorCode == null ? "" : " (error code " + errorCode + ")")
            + (requestId == null ? "" : " (request ID " + requestId + ")")
            + (retryAfter == null ? "" : " (retry after " + retryAfter.toMillis() + " ms)"),
        null);
    this.status = status;
    this.apiMessage = apiMessage;
    this.errorCode = errorCode;
    this.specificCode = specificCode;
    this.requestId = requestId;
    this.retryAfter = retryAfter;
    this.fromApi = fromApi;
    this.headers = Map.copyOf(headers);
  }

  private DeliveryApiException(DeliveryApiException failure, int attempts, StopReason reason) {
    super(failure, attempts, reason);
    this.status = failure.status;
    this.apiMessage = failure.apiMessage;
    this.errorCode = failure.errorCode;
    this.specificCode = failure.specificCode;
    this.requestId = failure.requestId;
    this.retryAfter = failure.retryAfter;
    this.fromApi = failure.fromApi;
    this.headers = failure.headers;
  }

  /** The HTTP status. */
  public int status() {
    return status;
  }

  /** The API's own message or, if the body was something else, a short excerpt of it. */
  public String apiMessage() {
    return apiMessage;
  }

  /** The API's {@code error_code}, such as 100 for a missing item. */
  public OptionalInt errorCode() {
    return errorCode == null ? OptionalInt.empty() : OptionalInt.of(errorCode);
  }

  /** The API's {@code specific_code}. */
  public OptionalInt specificCode() {
    return specificCode == null ? OptionalInt.empty() : OptionalInt.of(specificCode);
  }

  /** The ID by which the vendor's support can find the request. */
  public Optional<String> requestId() {
    return Optional.ofNullable(requestId);
  }

  /** The wait that the server asked for. Empty unless {@code Retry-After} gave a positive one. */
  public Optional<Duration> retryAfter() {
    return Optional.ofNullable(retryAfter);
  }

  /** Whether the body was the API's own error, and not a page from a gateway or a firewall. */
  public boolean isFromApi() {
    return fromApi;
  }

  /** The reply's headers, under names in lower case. */
  public Map<String, List<String>> headers() {
    return headers;
  }

  @Override
  public DeliveryApiException stopped(int attempts, StopReason reason) {
    return new DeliveryApiException(this, attempts, reason);
  }
}
