package dev.deliverysdk.testkit;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import wiremock.com.fasterxml.jackson.databind.JsonNode;
import wiremock.com.fasterxml.jackson.databind.node.ObjectNode;

/** The order of a listing. Ties go by codename and language, so every entry has a fixed place. */
record Order(Property property, boolean descending) {
  static final Order DEFAULT = new Order(Property.CODENAME, false);

  private static final Pattern SYNTAX = Pattern.compile("([^\\[\\],]+)(?:\\[(asc|desc)])?");

  /** A place in the order. A token holds one, so that edits between pages shift nothing. */
  private record Place(
      @Nullable BigDecimal number, @Nullable String text, String codename, String language) {
    static Place of(JsonNode value, String codename, String language) {
      return new Place(
          value.isNumber() ? value.decimalValue() : null, value.textValue(), codename, language);
    }
  }

  static Order parse(String text) {
    Matcher parts = SYNTAX.matcher(text);
    if (!parts.matches()) {
      throw ApiError.badRequest(
          "The order '" + text + "' must be one property followed by [asc] or [desc].");
    }
    return new Order(Property.parse(parts.group(1)), "desc".equals(parts.group(2)));
  }

  /** Sorts variants that come in the default order. */
  List<Variant> sort(List<Variant> variants) {
    if (property.equals(Property.CODENAME) && !descending) {
      return variants;
    }
    return variants.stream()
        .map(variant -> Map.entry(placeOf(variant), variant))
        .sorted((a, b) -> compare(a.getKey(), b.getKey()))
        .map(Map.Entry::getValue)
        .toList();
  }

  String tokenAfter(Variant last) {
    JsonNode value = property.valueIn(last);
    ObjectNode state =
        Json.object().put("codename", last.codename()).put("language", last.language());
    return Tokens.write(toString(), value.isValueNode() ? state.set("value", value) : state);
  }

  /** The part of a sorted list that follows a token. */
  List<Variant> after(String token, List<Variant> sorted) {
    JsonNode state = Tokens.read(toString(), token);
    Place last =
        Place.of(state.path("value"), Json.text(state, "codename"), Json.text(state, "language"));
    return sorted.stream().dropWhile(variant -> compare(placeOf(variant), last) <= 0).toList();
  }

  private Place placeOf(Variant variant) {
    return Place.of(property.valueIn(variant), variant.codename(), variant.language());
  }

  private int compare(Place a, Place b) {
    int result = nullsFirst(a.text(), b.text());
    if (result == 0) {
      result = nullsFirst(a.number(), b.number());
    }
    if (result != 0) {
      return descending ? -result : result;
    }
    result = a.codename().compareTo(b.codename());
    return result != 0 ? result : a.language().compareTo(b.language());
  }

  private static <T extends Comparable<T>> int nullsFirst(@Nullable T a, @Nullable T b) {
    return a == null || b == null ? Boolean.compare(a != null, b != null) : a.compareTo(b);
  }
}
