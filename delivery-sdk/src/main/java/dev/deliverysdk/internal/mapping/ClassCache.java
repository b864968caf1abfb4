package dev.deliverysdk.internal.mapping;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one value for each class, and keeps no class loader alive.
 *
 * <p>A {@link ClassValue} stores its value in the class. For a class that outlives the SDK, such as
 * {@code Object} in a web container, that would pin an undeployed application. So the values for
 * the classes of parent loaders are kept here instead.
 */
final class ClassCache<V> {
  private final Function<Class<?>, V> compute;
  private final Map<Class<?>, V> ofParentLoaders = new ConcurrentHashMap<>();
  private final ClassValue<V> ofOtherLoaders =
      new ClassValue<>() {
        @Override
        protected V computeValue(Class<?> type) {
          return compute.apply(type);
        }
      };

  ClassCache(Function<Class<?>, V> compute) {
    this.compute = compute;
  }

  V get(Class<?> type) {
    return outlivesSdk(type.getClassLoader())
        ? ofParentLoaders.computeIfAbsent(type, compute)
        : ofOtherLoaders.get(type);
  }

  private static boolean outlivesSdk(@Nullable ClassLoader loader) {
    ClassLoader own = ClassCache.class.getClassLoader();
    for (ClassLoader child = own; child != null && child != loader; child = child.getParent()) {
      if (child.getParent() == loader) {
        return true;
      }
    }
    return false;
  }
}
