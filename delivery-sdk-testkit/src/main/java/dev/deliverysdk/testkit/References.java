package dev.deliverysdk.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import wiremock.com.fasterxml.jackson.databind.JsonNode;
import wiremock.com.fasterxml.jackson.databind.node.ObjectNode;

/** What an element points at: items, hyperlink targets and assets. */
final class References {
  /**
   * After an opening quote of either kind, as markup typed in a Java string often has single ones.
   */
  private static final String VALUE = "((?<=\")[^\"]*|[^']*)";

  private static final Pattern OBJECT = Pattern.compile("<object\\s[^<>]*>");
  private static final Pattern ASSET_TAG =
      Pattern.compile("<(?:img\\s|a\\s(?=[^<>]*data-asset-id=))[^<>]*>");
  private static final Pattern CODENAME = Pattern.compile("\\sdata-codename=[\"']" + VALUE);
  private static final Pattern COMPONENT = Pattern.compile("\\sdata-rel=[\"']component[\"']");
  private static final Pattern ITEM_ID =
      Pattern.compile("<a(?=\\s)[^<>]*\\sdata-item-id=[\"']" + VALUE);
  private static final Pattern ASSET_ID =
      Pattern.compile("\\sdata-(?:asset|image)-id=[\"']" + VALUE);
  private static final Pattern URL_ATTRIBUTE = Pattern.compile("(\\s(?:src|href)=[\"'])" + VALUE);

  private References() {}

  static boolean isRichText(JsonNode element) {
    return Json.text(element, "type").equals("rich_text");
  }

  /** The codenames of linked items, inserted items and components. */
  static List<String> items(JsonNode element) {
    return element.path(itemsKey(element)).valueStream().map(JsonNode::asText).toList();
  }

  /** The codenames in the object tags of some markup, in document order. */
  static List<String> inserted(String html) {
    return objects(html).flatMap(tag -> groups(CODENAME, tag)).distinct().toList();
  }

  /** The codenames that a rich text's markup declares to be components. */
  static Stream<String> declaredComponents(JsonNode element) {
    return objects(html(element))
        .filter(COMPONENT.asPredicate())
        .flatMap(tag -> groups(CODENAME, tag));
  }

  /** The IDs of hyperlink targets. */
  static List<String> hyperlinks(JsonNode element) {
    String html = html(element);
    return html.contains("data-item-id") ? groups(ITEM_ID, html).distinct().toList() : List.of();
  }

  /** The table of the images in some markup. It keeps the entries that are {@code known}. */
  static JsonNode images(String html, JsonNode known) {
    ObjectNode images = Json.object();
    for (String tag : ASSET_TAG.matcher(html).results().map(match -> match.group()).toList()) {
      Matcher id = ASSET_ID.matcher(tag);
      Matcher url = URL_ATTRIBUTE.matcher(tag);
      if (tag.startsWith("<img") && id.find() && url.find()) {
        ObjectNode image =
            Json.object()
                .put("image_id", id.group(1))
                .putNull("description")
                .put("url", url.group(2))
                .putNull("width")
                .putNull("height");
        images.set(id.group(1), known.has(id.group(1)) ? known.get(id.group(1)) : image);
      }
    }
    return images;
  }

  static JsonNode withItemRenamed(JsonNode element, String from, String to) {
    List<String> items = items(element);
    if (!items.contains(from)) {
      return element;
    }
    List<String> renamed = items.stream().map(item -> item.equals(from) ? to : item).toList();
    ObjectNode result = Json.with(element, itemsKey(element), Json.strings(renamed));
    if (isRichText(element)) {
      String attribute = "(?<=\\sdata-codename=[\"'])" + Pattern.quote(from) + "(?=[\"'])";
      result.put("value", replaceTags(OBJECT, html(element), tag -> tag.replaceAll(attribute, to)));
    }
    return result;
  }

  static List<String> assetUrls(JsonNode element) {
    List<String> urls = new ArrayList<>();
    withAssetUrls(
        element,
        url -> {
          urls.add(url);
          return url;
        });
    return urls;
  }

  /** Replaces the URLs of asset values, inline images and links to assets. */
  static JsonNode withAssetUrls(JsonNode element, UnaryOperator<String> function) {
    UnaryOperator<JsonNode> moved =
        asset -> Json.with(asset, "url", function.apply(Json.text(asset, "url")));
    if (Json.text(element, "type").equals("asset")) {
      return Json.with(
          element, "value", Json.array(element.path("value").valueStream().map(moved).toList()));
    }
    if (html(element).isEmpty()) {
      return element;
    }
    String html =
        replaceTags(
            ASSET_TAG,
            html(element),
            tag ->
                URL_ATTRIBUTE
                    .matcher(tag)
                    .replaceAll(
                        url ->
                            Matcher.quoteReplacement(url.group(1) + function.apply(url.group(2)))));
    return Json.with(element, "images", Json.mapValues(element.path("images"), moved))
        .put("value", html);
  }

  private static String itemsKey(JsonNode element) {
    return Json.text(element, "type").equals("modular_content") ? "value" : "modular_content";
  }

  private static String html(JsonNode element) {
    return isRichText(element) ? Json.text(element, "value") : "";
  }

  private static Stream<String> objects(String html) {
    return OBJECT.matcher(html).results().map(tag -> tag.group());
  }

  private static Stream<String> groups(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1));
  }

  private static String replaceTags(Pattern tags, String html, UnaryOperator<String> function) {
    return tags.matcher(html)
        .replaceAll(tag -> Matcher.quoteReplacement(function.apply(tag.group())));
  }
}
