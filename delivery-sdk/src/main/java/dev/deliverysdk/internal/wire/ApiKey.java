package dev.deliverysdk.internal.wire;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A client's key, which is either fixed or asked of the user's supplier for each request. */
public sealed interface ApiKey {
  /** The key to send now. */
  String current();

  /** What a shared store's keys are derived from. It stays the same when a key is replaced. */
  String identity();

  /** Hides the key in a server's text. */
  String maskIn(String text);

  private static String checked(@Nullable String key) {
    if (key == null || !Fixed.FORM.matcher(key.strip()).matches()) {
      throw new IllegalArgumentException(
          "The API key is blank, or has a space, a line break or a non-ASCII character in it. Give the key alone, without \"Bearer\".");
    }
    return key.strip();
  }

  record Fixed(String current) implements ApiKey {
    private static final Pattern FORM = Pattern.compile("\\p{Graph}+");

    public Fixed {
      current = checked(current);
    }

    @Override
    public String identity() {
      return current;
    }

    @Override
    public String maskIn(String text) {
      return text.replace(current, "[key]");
    }

    @Override
    public String toString() {
      return "[key]";
    }
  }

  final class Supplied implements ApiKey {
    private static final int KEYS_TO_MASK = 8;

    private final Supplier<String> supplier;

    /** A reply may echo a key that has been replaced since its request was sent. */
    private final List<String> recent = new CopyOnWriteArrayList<>();

    public Supplied(Supplier<String> supplier) {
      this.supplier = requireNonNull(supplier);
    }

    @Override
    public String current() {
      String key = checked(supplier.get());
      synchronized (this) {
        if (!recent.contains(key) && recent.add(key) && recent.size() > KEYS_TO_MASK) {
          recent.remove(0);
        }
      }
      return key;
    }

    @Override
    public String identity() {
      return "from a supplier";
    }

    @Override
    public String maskIn(String text) {
      return recent.stream().reduce(text, (masked, key) -> masked.replace(key, "[key]"));
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Supplied key && supplier.equals(key.supplier);
    }

    @Override
    public int hashCode() {
      return supplier.hashCode();
    }
  }
}
