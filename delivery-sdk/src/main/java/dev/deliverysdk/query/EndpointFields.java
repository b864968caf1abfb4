package dev.deliverysdk.query;

import java.util.List;

/** The few fields that an endpoint knows. What it does with any other is not defined. */
record EndpointFields(String subject, List<Field> fields) {
  /** Checks a filter or an order by its key, such as {@code system.type[in]}. */
  void require(String key) {
    String property = key.split("\\[", 2)[0];
    if (fields.stream().noneMatch(field -> field.property.equals(property))) {
      throw new IllegalArgumentException(
          subject + " have no field " + property + ". Use one of " + fields + ".");
    }
  }
}
