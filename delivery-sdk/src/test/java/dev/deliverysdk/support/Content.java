package dev.deliverysdk.support;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.stream.Stream;

/** Writes responses in the API's shapes. */
public final class Content {
  private Content() {}

  public static String single(String item, String... linked) {
    return "{\"item\":" + item + ",\"modular_content\":" + byCodename(linked) + "}";
  }

  public static String listing(List<String> items, boolean hasMore, String... linked) {
    return "{\"items\":[%s],\"modular_content\":%s,\"pagination\":{\"count\":%s,\"next_page\":\"%s\"}}"
        .formatted(
            String.join(",", items),
            byCodename(linked),
            items.size(),
            hasMore ? "https://elsewhere.invalid/next" : "");
  }

  public static String item(String type, String codename, String... elements) {
    return """
        {"system":{"id":"5b0c7e1a-93d2-4f60-8a11-2c7d9e40b6f3","name":"Name of %1$s","codename":"%1$s",\
        "language":"en","type":"%2$s","collection":"default","sitemap_locations":[],\
        "last_modified":"2026-03-02T08:00:55.120441Z","workflow":"default","workflow_step":"published"},\
        "elements":{%3$s}}"""
        .formatted(codename, type, String.join(",", elements));
  }

  /** An item of type {@code note} whose title is its codename. */
  public static String note(String codename) {
    return item("note", codename, text("title", codename));
  }

  public static String element(String codename, String type, String valueJson) {
    return "\"%s\":{\"type\":\"%s\",\"name\":\"Name of %1$s\",\"value\":%s}"
        .formatted(codename, type, valueJson);
  }

  public static String text(String codename, String value) {
    return element(codename, "text", quote(value));
  }

  public static String links(String codename, String... targets) {
    return element(codename, "modular_content", array(targets));
  }

  public static String richText(String codename, String html, String... embedded) {
    return element(
        codename,
        "rich_text",
        quote(html) + ",\"images\":{},\"links\":{},\"modular_content\":" + array(embedded));
  }

  public static String error(int code, String message) {
    return "{\"message\":%s,\"request_id\":\"req-1\",\"error_code\":%s,\"specific_code\":0}"
        .formatted(quote(message), code);
  }

  public static String quote(String text) {
    return TextNode.valueOf(text).toString();
  }

  private static String array(String... values) {
    return Stream.of(values).map(Content::quote).collect(joining(",", "[", "]"));
  }

  private static String byCodename(String... items) {
    return Stream.of(items)
        .map(item -> item.replaceFirst("(?s).*?\"codename\":(\"[^\"]*\").*", "$1") + ":" + item)
        .collect(joining(",", "{", "}"));
  }
}
