package dev.deliverysdk.query;

import java.util.Collection;
import java.util.List;

/** A field that holds a list of codenames. */
public final class ListField extends Field {
  ListField(String property) {
    super(property);
  }

  /** Holds this codename. This is no substring search. */
  public Filter contains(String codename) {
    return filter("[contains]", Values.list(property, List.of(codename)));
  }

  /** Holds at least one of the codenames. */
  public Filter containsAny(String... codenames) {
    return containsAny(List.of(codenames));
  }

  /** Holds at least one of the codenames. */
  public Filter containsAny(Collection<String> codenames) {
    return filter("[any]", Values.list(property, codenames));
  }

  /** Holds every one of the codenames. */
  public Filter containsAll(String... codenames) {
    return containsAll(List.of(codenames));
  }

  /** Holds every one of the codenames. */
  public Filter containsAll(Collection<String> codenames) {
    return filter("[all]", Values.list(property, codenames));
  }
}
