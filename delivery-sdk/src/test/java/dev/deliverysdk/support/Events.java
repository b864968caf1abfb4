package dev.deliverysdk.support;

import dev.deliverysdk.DeliveryListener;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Keeps all that a listener is told. */
public final class Events implements DeliveryListener {
  public final List<Call> starts = new CopyOnWriteArrayList<>();
  public final List<Attempt> attempts = new CopyOnWriteArrayList<>();
  public final List<Wait> waits = new CopyOnWriteArrayList<>();
  public final List<CallEnd> ends = new CopyOnWriteArrayList<>();

  @Override
  public void onCallStart(Call call) {
    starts.add(call);
  }

  @Override
  public void onAttempt(Attempt attempt) {
    attempts.add(attempt);
  }

  @Override
  public void onWait(Wait wait) {
    waits.add(wait);
  }

  @Override
  public void onCallEnd(CallEnd end) {
    ends.add(end);
  }
}
