package dev.deliverysdk.maven;

import static dev.deliverysdk.support.Content.quote;

import java.util.List;
import java.util.stream.Stream;

/** Writes definitions in the API's shapes. */
final class Schemas {
  private Schemas() {}

  static String schema(String... types) {
    return schema(List.of(types), List.of());
  }

  static String schema(List<String> types, List<String> taxonomies) {
    return "{\"types\":[%s],\n\"taxonomies\":[%s]}"
        .formatted(String.join(",\n", types), String.join(",", taxonomies));
  }

  static String type(String codename, String... elements) {
    return type(codename, codename, List.of(elements));
  }

  static String type(String codename, String name, List<String> elements) {
    return "{\"system\":%s,\"elements\":{%s}}"
        .formatted(term(codename, name, List.of()), String.join(",", elements));
  }

  static String element(String codename, String kind) {
    return element(codename, kind, codename, List.of());
  }

  static String choice(String codename, String... options) {
    return element(
        codename, "multiple_choice", codename, Stream.of(options).map(Schemas::term).toList());
  }

  static String element(String codename, String kind, String name, List<String> options) {
    return "%s:{\"type\":\"%s\",\"name\":%s,\"options\":[%s],\"taxonomy_group\":%s}"
        .formatted(
            quote(codename),
            kind,
            quote(name),
            String.join(",", options),
            kind.equals("taxonomy") ? quote(codename) : null);
  }

  static String taxonomy(String codename, String... terms) {
    return "{\"system\":%s,\"terms\":[%s]}".formatted(term(codename), String.join(",", terms));
  }

  static String term(String codename, String... terms) {
    return term(codename, codename, List.of(terms));
  }

  static String term(String codename, String name, List<String> terms) {
    return "{\"codename\":%s,\"name\":%s,\"terms\":[%s]}"
        .formatted(quote(codename), quote(name), String.join(",", terms));
  }
}
