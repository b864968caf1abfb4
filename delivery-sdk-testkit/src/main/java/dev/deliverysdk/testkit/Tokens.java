package dev.deliverysdk.testkit;

import java.util.Base64;
import wiremock.com.fasterxml.jackson.databind.JsonNode;
import wiremock.com.fasterxml.jackson.databind.node.ObjectNode;

/** Continuation tokens: JSON in Base64, valid only for the purpose that they were made for. */
final class Tokens {
  static final String HEADER = "X-Continuation";

  private Tokens() {}

  static String write(String purpose, ObjectNode state) {
    return Base64.getUrlEncoder().encodeToString(Json.bytes(state.put("for", purpose)));
  }

  static JsonNode read(String purpose, String token) {
    try {
      JsonNode state = Json.parse(Base64.getUrlDecoder().decode(token));
      if (Json.text(state, "for").equals(purpose)) {
        return state;
      }
    } catch (IllegalArgumentException notOurs) {
      // Reported below, like a token for something else.
    }
    throw new ApiError(
        400,
        ApiError.BAD_TOKEN,
        "The continuation token in the 'X-Continuation' header is missing or malformed.");
  }
}
