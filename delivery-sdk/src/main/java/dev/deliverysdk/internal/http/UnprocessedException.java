package dev.deliverysdk.internal.http;

import java.io.IOException;

/** A request did not get through, so another connection may carry it within the same attempt. */
final class UnprocessedException extends IOException {
  private static final long serialVersionUID = 1L;

  final Reason reason;

  enum Reason {
    CLOSING("The server is closing the connection"),
    REFUSED("The server refused the request"),
    DEAD("The server stopped answering pings");

    final String text;

    Reason(String text) {
      this.text = text;
    }
  }

  UnprocessedException(Reason reason) {
    super(reason.text);
    this.reason = reason;
  }
}
