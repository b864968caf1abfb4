package dev.deliverysdk.webhook;

/** A webhook request that must not be acted on. Its message quotes nothing from the request. */
public final class WebhookException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What is wrong with the request. */
  public enum Reason {
    /** It has no signature. Answer 401. */
    MISSING_SIGNATURE,
    /** Its signature does not match its body and the secret. Answer 401. */
    BAD_SIGNATURE,
    /** It is signed, but is no list of notifications. Answer 400. */
    BAD_PAYLOAD
  }

  private final Reason reason;

  WebhookException(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  /** What is wrong with the request. */
  public Reason reason() {
    return reason;
  }
}
