package dev.deliverysdk.internal.wire;

import java.io.InvalidObjectException;
import java.io.ObjectStreamException;
import java.io.Serializable;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The serialized form of a record of ours that has optional components, which Java cannot serialize
 * by itself. Components are stored by name, so a later version may add an optional one.
 *
 * @param components null where an optional one is empty
 */
public record StoredRecord(Class<?> type, Map<String, @Nullable Object> components)
    implements Serializable {

  /** What the {@code writeReplace} method of a public record returns. */
  public static StoredRecord of(Record record) {
    Map<String, @Nullable Object> components = new LinkedHashMap<>();
    for (RecordComponent component : record.getClass().getRecordComponents()) {
      try {
        components.put(component.getName(), unwrap(component.getAccessor().invoke(record)));
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("Cannot read " + component, e);
      }
    }
    return new StoredRecord(record.getClass(), components);
  }

  private Object readResolve() throws ObjectStreamException {
    // A stream must not be able to call the constructor of any class that it names.
    if (!type.isRecord() || !Serializable.class.isAssignableFrom(type)) {
      throw new InvalidObjectException(type.getName() + " is not a serializable record.");
    }
    RecordComponent[] declared = type.getRecordComponents();
    Class<?>[] types = new Class<?>[declared.length];
    @Nullable Object[] arguments = new Object[declared.length];
    for (int i = 0; i < declared.length; i++) {
      types[i] = declared[i].getType();
      arguments[i] = wrap(types[i], components.get(declared[i].getName()));
    }
    try {
      return type.getConstructor(types).newInstance(arguments);
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      InvalidObjectException invalid = new InvalidObjectException("Cannot restore " + type);
      invalid.initCause(e);
      throw invalid;
    }
  }

  private static @Nullable Object unwrap(Object value) {
    if (value instanceof OptionalInt number) {
      return number.isPresent() ? number.getAsInt() : null;
    }
    return value instanceof Optional<?> optional ? optional.orElse(null) : value;
  }

  private static @Nullable Object wrap(Class<?> type, @Nullable Object value) {
    if (type == OptionalInt.class) {
      return value == null ? OptionalInt.empty() : OptionalInt.of((Integer) value);
    }
    return type == Optional.class ? Optional.ofNullable(value) : value;
  }
}
