package dev.deliverysdk.internal.http;

import java.io.IOException;

/** A request did not get through, so another connection may carry it within the same attempt. */
final class UnprocessedException extends IOException {
  private static final long serialVersionUID = 1L;

  UnprocessedException(String reason) {
    super(reason);
  }
}
