package dev.deliverysdk.internal.engine;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.runtime.ObjectMethods;
import java.util.List;

/**
 * Java 17 keeps the last record class whose {@code equals}, {@code hashCode} or {@code toString} it
 * generated, and with it an undeployed application's class loader.
 */
public final class RecordMethodCache {
  private RecordMethodCache() {}

  /** Has the JDK generate those methods once more, for a class of its own. */
  public static void clear() {
    if (Runtime.version().feature() > 17
        || RecordMethodCache.class.getClassLoader() == ClassLoader.getSystemClassLoader()) {
      return;
    }
    MethodHandle getter = MethodHandles.identity(String.class);
    try {
      for (String method : List.of("equals", "hashCode", "toString")) {
        ObjectMethods.bootstrap(
            MethodHandles.lookup(), method, MethodHandle.class, String.class, "value", getter);
      }
    } catch (Throwable e) {
      throw new AssertionError("The JDK generates these methods for any getter", e);
    }
  }
}
