package dev.deliverysdk.spring;

import io.reactivex.rxjava3.functions.Function;
import io.reactivex.rxjava3.plugins.RxJavaPlugins;

/** Carries a request to the tasks that it gives to RxJava's schedulers, as Reactor does itself. */
final class RxPropagation {
  private static boolean installed;

  private RxPropagation() {}

  static synchronized void install() {
    if (installed || RxJavaPlugins.isLockdown()) {
      return;
    }
    installed = true;
    Function<? super Runnable, ? extends Runnable> earlier = RxJavaPlugins.getScheduleHandler();
    RxJavaPlugins.setScheduleHandler(
        task -> inCurrentRequest(earlier == null ? task : earlier.apply(task)));
  }

  private static Runnable inCurrentRequest(Runnable task) {
    RequestQueries request = RequestQueries.current();
    return request == null ? task : () -> request.run(task);
  }
}
