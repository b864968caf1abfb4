package dev.deliverysdk.sample.local;

/** A button of the lab. Its words are in {@code messages.properties}, under its name. */
enum Experiment {
  THROTTLE_SECONDS,
  THROTTLE_DATE,
  FAIL,
  STALL,
  BURST,
  TRIP_BREAKER,
  PUBLISH,
  BULK_PUBLISH,
  EDIT_THEN_OUTAGE,
  GO_DOWN,
  COME_BACK
}
