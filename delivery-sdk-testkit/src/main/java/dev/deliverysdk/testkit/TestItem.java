package dev.deliverysdk.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.net.URI;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wiremock.com.fasterxml.jackson.databind.JsonNode;
import wiremock.com.fasterxml.jackson.databind.node.ArrayNode;
import wiremock.com.fasterxml.jackson.databind.node.NullNode;
import wiremock.com.fasterxml.jackson.databind.node.ObjectNode;
import wiremock.com.fasterxml.jackson.databind.node.TextNode;

/**
 * One language variant of a content item, written in Java. Immutable: each method returns a changed
 * copy, so one item can be the template for many.
 *
 * <pre>{@code
 * TestItem.of("article", "on_roasts").text("title", "On roasts").linkedItems("author", "ada")
 * }</pre>
 *
 * <p>Unless set, the ID and the names come from the codenames, the language is the default one, and
 * the time of the last change is when the API received the item. An element that is set again keeps
 * its name and place. A malformed codename throws {@link IllegalArgumentException}.
 */
public final class TestItem {
  private final Variant variant;

  TestItem(Variant variant) {
    this.variant = variant;
  }

  /** An item with no elements yet. */
  public static TestItem of(String type, String codename) {
    ObjectNode system =
        Json.object()
            .put("codename", Names.requireCodename(codename))
            .put("type", Names.requireCodename(type));
    return new TestItem(new Variant(system, Json.object(), Map.of()));
  }

  /** The codename. */
  public String codename() {
    return variant.codename();
  }

  /** The ID that was set, or else the one that follows from the codename. */
  public String id() {
    return variant.id().isEmpty() ? Names.id(codename()) : variant.id();
  }

  /** Sets {@code system.id}. */
  public TestItem id(String id) {
    return system("id", id);
  }

  /** Sets {@code system.name}. */
  public TestItem name(String name) {
    return system("name", name);
  }

  /** Sets {@code system.language}. A language that the API doesn't know yet is added. */
  public TestItem language(String language) {
    return system("language", language);
  }

  /** Sets {@code system.collection}, which is otherwise {@code default}. */
  public TestItem collection(String collection) {
    return system("collection", collection);
  }

  /**
   * Sets {@code system.workflow_step}. In any step but {@code published}, only preview shows it.
   */
  public TestItem workflowStep(String step) {
    return system("workflow_step", step);
  }

  /** Sets {@code system.last_modified}. */
  public TestItem lastModified(Instant time) {
    return system("last_modified", Json.timestamp(time));
  }

  /** Sets a text element. */
  public TestItem text(String element, @Nullable String value) {
    return set(element, start(element, "text").put("value", value));
  }

  /** Sets a number element; null is empty. */
  public TestItem number(String element, @Nullable Number value) {
    return set(
        element,
        start(element, "number")
            .put("value", value == null ? null : new BigDecimal(value.toString())));
  }

  /** Sets a date and time element, to the second as the API does; null is empty. */
  public TestItem dateTime(String element, @Nullable Instant value) {
    String text = value == null ? null : Json.timestamp(value.truncatedTo(ChronoUnit.SECONDS));
    ObjectNode json = start(element, "date_time").put("value", text);
    json.putIfAbsent("display_timezone", NullNode.instance);
    return set(element, json);
  }

  /** Sets a URL slug element. */
  public TestItem urlSlug(String element, String value) {
    return set(element, start(element, "url_slug").put("value", value));
  }

  /** Sets a custom element; null is empty. */
  public TestItem custom(String element, @Nullable String value) {
    return set(element, start(element, "custom").put("value", value));
  }

  /** Sets a multiple choice element to the options with these codenames. */
  public TestItem multipleChoice(String element, String... options) {
    return set(element, start(element, "multiple_choice").set("value", named(options)));
  }

  /** Sets a taxonomy element to these terms. A new element's group has the element's codename. */
  public TestItem taxonomy(String element, String... terms) {
    ObjectNode json = start(element, "taxonomy");
    json.putIfAbsent("taxonomy_group", TextNode.valueOf(element));
    return set(element, json.set("value", named(terms)));
  }

  /** Sets a linked items element to these codenames, which need not exist. */
  public TestItem linkedItems(String element, String... codenames) {
    return set(
        element, start(element, "modular_content").set("value", Json.strings(List.of(codenames))));
  }

  /** Sets an asset element. Each entry is a URL, or the name of a file that the API serves. */
  public TestItem assets(String element, String... files) {
    List<ObjectNode> assets = Stream.of(files).map(AssetFiles::describe).toList();
    return set(element, start(element, "asset").set("value", Json.array(assets)));
  }

  /**
   * Sets a rich text element. Its side tables follow from the markup, which {@link #asLink}, {@link
   * #asInsertedItem} and {@link #asComponent} help to write.
   *
   * @param components the components that the markup names
   */
  public TestItem richText(String element, String html, TestItem... components) {
    ObjectNode json = start(element, "rich_text");
    json.set("images", References.images(html, json.path("images")));
    json.putIfAbsent("links", Json.object());
    json.set("modular_content", Json.strings(References.inserted(html)));
    json.put("value", html.isEmpty() ? "<p><br></p>" : html);

    Map<String, Variant> parts = new HashMap<>(variant.components());
    for (TestItem component : components) {
      Variant part = component.variant;
      parts.putAll(part.components());
      parts.put(part.codename(), new Variant(part.system(), part.elements(), Map.of()));
    }
    return set(element, json, parts);
  }

  /** Sets an element of any kind, given as the API's JSON with {@code type} and {@code value}. */
  public TestItem element(String element, String json) {
    return set(element, SavedResponse.element(element, Json.parse(json.getBytes(UTF_8))));
  }

  /** Rich text markup for a hyperlink to this item, around the given markup. */
  public String asLink(String html) {
    return "<a data-item-id=\"" + id() + "\" href=\"\">" + html + "</a>";
  }

  /** Rich text markup that inserts this item. */
  public String asInsertedItem() {
    return objectTag("link");
  }

  /** Rich text markup that holds this as a component. Pass it to {@link #richText} as well. */
  public String asComponent() {
    return objectTag("component");
  }

  /**
   * The API's response for this item, made with no server. The SDK's {@code SavedResponse} turns it
   * into a model. Drafts are included, and a time of last change that was not set is the epoch.
   *
   * @param linked the items that it links to or embeds, at any depth; others will be missing
   */
  public String toJson(TestItem... linked) {
    Seed seed = new Seed();
    Stream.concat(Stream.of(this), Stream.of(linked))
        .map(
            item ->
                item.variant.system().has("last_modified")
                    ? item
                    : item.lastModified(Instant.EPOCH))
        .forEach(seed::addItem);
    seed.finish("default");
    Content content = new Content(seed, new AssetFiles(Map.of(), URI.create("")));
    Function<Variant, List<String>> languages = owner -> List.of(owner.language(), "default");
    StoredItem stored = requireNonNull(content.withCodename(codename()));
    ItemGraph graph = new ItemGraph(content, Slot.PREVIEW, elements -> elements, languages);
    graph.add(
        List.of(requireNonNull(stored.find(Slot.PREVIEW, languages.apply(variant)))),
        Integer.MAX_VALUE);
    return graph.asSingleItem().toString();
  }

  @Override
  public String toString() {
    return "TestItem[" + variant.system() + ", " + variant.elements() + "]";
  }

  Variant variant() {
    return variant;
  }

  private String objectTag(String relation) {
    return "<object type=\"application/kenticocloud\" data-type=\"item\" data-rel=\"%s\" data-codename=\"%s\"></object>"
        .formatted(relation, codename());
  }

  private TestItem system(String property, String value) {
    if (value.isBlank()) {
      throw new IllegalArgumentException("The " + property + " of \"" + codename() + "\" is blank");
    }
    return new TestItem(variant.withSystem(property, value));
  }

  private ObjectNode start(String element, String type) {
    JsonNode present = variant.elements().path(element);
    return Json.text(present, "type").equals(type)
        ? Json.copy(present)
        : Json.object().put("type", type).put("name", Names.displayName(element));
  }

  private TestItem set(String element, JsonNode json) {
    return set(element, json, variant.components());
  }

  private TestItem set(String element, JsonNode json, Map<String, Variant> components) {
    JsonNode elements = Json.with(variant.elements(), Names.requireCodename(element), json);
    return new TestItem(
        new Variant(variant.system(), elements, Map.of()).withComponentsFrom(components));
  }

  private static ArrayNode named(String[] codenames) {
    return Json.array(
        Stream.of(codenames)
            .map(
                codename ->
                    Json.object()
                        .put("name", Names.displayName(codename))
                        .put("codename", codename))
            .toList());
  }
}
