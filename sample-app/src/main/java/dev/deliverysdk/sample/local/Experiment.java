package dev.deliverysdk.sample.local;

/** A button of the lab. Its words are in {@code messages.properties}, under its name. */
enum Experiment {
  THROTTLE_SECONDS,
  THROTTLE_DATE,
  FAIL,
  STALL,
  BURST,
  PUBLISH,
  GO_DOWN,
  COME_BACK
}
