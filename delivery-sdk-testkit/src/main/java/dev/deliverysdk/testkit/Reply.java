package dev.deliverysdk.testkit;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import wiremock.com.fasterxml.jackson.databind.JsonNode;

/** An HTTP response. */
@SuppressWarnings("ArrayRecordComponent") // Replies are never compared.
record Reply(int status, Map<String, String> headers, byte[] body) {
  /** Stands for no response at all: the connection is reset. */
  static final Reply RESET = new Reply(0, Map.of(), new byte[0]);

  static Reply json(int status, JsonNode body) {
    return new Reply(
        status, Map.of("Content-Type", "application/json; charset=utf-8"), Json.bytes(body));
  }

  boolean isReset() {
    return status == RESET.status;
  }

  Reply with(String header, String value) {
    Map<String, String> more = new HashMap<>(headers);
    more.put(header, value);
    return new Reply(status, more, body);
  }

  /** Promises the whole body, sends half of it and hangs up. */
  Reply cut() {
    return new Reply(status, headers, Arrays.copyOf(body, body.length / 2))
        .with("Content-Length", String.valueOf(body.length))
        .with("Connection", "close");
  }
}
