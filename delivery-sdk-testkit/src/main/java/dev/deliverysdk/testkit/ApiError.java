package dev.deliverysdk.testkit;

import java.util.concurrent.ThreadLocalRandom;
import wiremock.com.fasterxml.jackson.databind.node.ObjectNode;

/** A request that the API refuses, and the error body that says why. */
final class ApiError extends RuntimeException {
  /** Where the contract gives no code. Not 0, which the JavaScript SDK takes for "no API error". */
  static final int UNSPECIFIED = 9999;

  static final int NO_ROUTE = 1;
  static final int BAD_KEY = 3;
  static final int TOO_MANY_ITEMS = 6;
  static final int NO_ITEM = 100;
  static final int NO_TYPE = 101;
  static final int NO_ELEMENT = 102;
  static final int NO_TAXONOMY = 104;
  static final int BAD_TOKEN = 107;
  static final int RATE_LIMITED = 10_000;

  private static final long serialVersionUID = 1;

  private final int status;
  private final int code;

  ApiError(int status, int code, String message) {
    super(message, null, false, false);
    this.status = status;
    this.code = code;
  }

  static ApiError badRequest(String message) {
    return new ApiError(400, UNSPECIFIED, message);
  }

  static ApiError notFound(int code, String kind, String codename) {
    return new ApiError(404, code, "The requested " + kind + " '" + codename + "' was not found.");
  }

  Reply reply() {
    ObjectNode body =
        Json.object()
            .put("message", getMessage())
            .put("request_id", "%016x".formatted(ThreadLocalRandom.current().nextLong()))
            .put("error_code", code);
    return Reply.json(status, code == RATE_LIMITED ? body : body.put("specific_code", 0));
  }
}
