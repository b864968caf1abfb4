package dev.deliverysdk.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wiremock.com.fasterxml.jackson.databind.JsonNode;
import wiremock.com.fasterxml.jackson.databind.node.MissingNode;

/** One filter of a query, such as {@code elements.price[gte]=10}. */
final class Filter {
  private static final Pattern KEY = Pattern.compile("([^\\[\\]]+)(?:\\[([a-z]+)])?");

  private enum Operator {
    EQ,
    NEQ,
    LT,
    LTE,
    GT,
    GTE,
    RANGE,
    IN,
    NIN,
    CONTAINS,
    ANY,
    ALL,
    EMPTY,
    NEMPTY
  }

  /** A value from the URL, with its meaning as a number if it has one. */
  private record Operand(String text, @Nullable BigDecimal number) {
    static Operand of(String text) {
      try {
        return new Operand(text, new BigDecimal(text));
      } catch (NumberFormatException e) {
        return new Operand(text, null);
      }
    }

    boolean is(JsonNode value) {
      return compares(value, sign -> sign == 0);
    }

    boolean compares(JsonNode value, IntPredicate sign) {
      return value.isNumber()
          ? number != null && sign.test(value.decimalValue().compareTo(number))
          : !value.isNull() && sign.test(value.asText().compareTo(text));
    }
  }

  final Property property;
  private final Operator operator;
  private final List<Operand> operands;

  Filter(String key, String value) {
    Matcher parts = KEY.matcher(key);
    if (!parts.matches()) {
      throw unknownOperator(key);
    }
    String name = requireNonNullElse(parts.group(2), "eq");
    property = Property.parse(parts.group(1));
    operator =
        Stream.of(Operator.values())
            .filter(known -> known.name().equalsIgnoreCase(name))
            .findAny()
            .orElseThrow(() -> unknownOperator(key));
    operands =
        switch (operator) {
          case RANGE, IN, NIN, ANY, ALL ->
              Stream.of(value.split(",", -1)).map(Operand::of).toList();
          default -> List.of(Operand.of(value));
        };
    if (operator == Operator.RANGE && (operands.size() != 2 || operands.contains(Operand.of("")))) {
      throw ApiError.badRequest(
          "The filter '" + key + "' needs two bounds with a comma between them.");
    }
  }

  boolean matches(Variant variant) {
    JsonNode value = property.valueIn(variant);
    if (value.isMissingNode()) {
      return false;
    }
    return switch (operator) {
      case EMPTY, NEMPTY ->
          !property.kindIn(variant).equals("rich_text")
              && isEmpty(value) == (operator == Operator.EMPTY);
      case CONTAINS, ANY -> countHeld(variant, value) > 0;
      case ALL -> countHeld(variant, value) == operands.size();
      default -> value.isValueNode() && matchesScalar(value);
    };
  }

  private boolean matchesScalar(JsonNode value) {
    Operand first = operands.get(0);
    return switch (operator) {
      case LT -> first.compares(value, sign -> sign < 0);
      case LTE -> first.compares(value, sign -> sign <= 0);
      case GT -> first.compares(value, sign -> sign > 0);
      case GTE -> first.compares(value, sign -> sign >= 0);
      case RANGE ->
          first.compares(value, sign -> sign >= 0)
              && operands.get(1).compares(value, sign -> sign <= 0);
      case NEQ, NIN -> !isAmongOperands(value);
      default -> isAmongOperands(value);
    };
  }

  private boolean isAmongOperands(JsonNode value) {
    for (Operand operand : operands) {
      if (operand.is(value)) {
        return true;
      }
    }
    return false;
  }

  /** How many of the operands the array holds. */
  private int countHeld(Variant variant, JsonNode value) {
    JsonNode array =
        switch (property.kindIn(variant)) {
          case "modular_content", "taxonomy", "multiple_choice" -> value;
          case "custom" -> arrayInside(value.asText(""));
          default -> MissingNode.getInstance();
        };
    int held = 0;
    for (Operand operand : operands) {
      held += holds(array, operand.text()) ? 1 : 0;
    }
    return held;
  }

  private static boolean holds(JsonNode array, String codename) {
    for (int i = 0; i < array.size(); i++) {
      JsonNode member = array.get(i);
      if (codename.equals(member.isTextual() ? member.asText() : Json.text(member, "codename"))) {
        return true;
      }
    }
    return false;
  }

  private static JsonNode arrayInside(String custom) {
    try {
      JsonNode json = Json.parse(custom.getBytes(UTF_8));
      return json.isArray() && json.valueStream().allMatch(JsonNode::isTextual)
          ? json
          : MissingNode.getInstance();
    } catch (IllegalArgumentException notJson) {
      return MissingNode.getInstance();
    }
  }

  private static boolean isEmpty(JsonNode value) {
    return value.isContainerNode() ? value.isEmpty() : value.asText("").isEmpty();
  }

  private static ApiError unknownOperator(String key) {
    return ApiError.badRequest("The filter '" + key + "' has an unknown operator.");
  }
}
