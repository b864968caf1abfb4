package dev.deliverysdk.internal.mapping;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import dev.deliverysdk.internal.wire.Json;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Watches every token that a decoder reads or skips, and reports the objects that the response
 * holds or names. So the tags of a response are the same whatever model reads it.
 *
 * <p>It goes by a value's place and shape, since an element's type may come after its value. What
 * has an unexpected shape is for the decoder to refuse.
 */
final class TaggingParser extends JsonParserDelegate {
  private static final String ID_ATTRIBUTE_END = "-id=";

  /** What an object or an array is, in a response of any endpoint. */
  private enum Place {
    OUTSIDE,
    RESPONSE,
    DEFINITION_SYSTEM,
    ITEMS,
    ITEM,
    ITEM_SYSTEM,
    ELEMENTS,
    ELEMENT,
    VALUES,
    VALUE,
    HYPERLINKS,
    HYPERLINK,
    IMAGES,
    OTHER
  }

  private final DependencyCollector found;
  private final Place[] enclosing = new Place[Json.MAX_NESTING + 1];
  private int depth;
  private Place place = Place.OUTSIDE;
  private String key = "";
  private String hyperlinkId = "";
  private boolean mayBeMarkup;
  private long decodedValues;

  TaggingParser(JsonParser json, DependencyCollector found) {
    super(json);
    this.found = found;
  }

  @Override
  public @Nullable JsonToken nextToken() throws IOException {
    decodedValues++;
    return watch(delegate.nextToken());
  }

  @Override
  public @Nullable String nextFieldName() throws IOException {
    String name = delegate.nextFieldName();
    if (name == null) {
      watch(delegate.currentToken());
    } else {
      key = name;
    }
    return name;
  }

  @Override
  public JsonParser skipChildren() throws IOException {
    if (isExpectedStartObjectToken() || isExpectedStartArrayToken()) {
      for (int inside = depth; depth >= inside; ) {
        watch(delegate.nextToken());
      }
    }
    return this;
  }

  private @Nullable JsonToken watch(@Nullable JsonToken token) throws IOException {
    if (token == null) {
      found.size(currentLocation().getByteOffset(), decodedValues);
      return null;
    }
    switch (token) {
      case FIELD_NAME -> key = delegate.currentName();
      case VALUE_STRING -> string();
      case START_OBJECT, START_ARRAY -> {
        enclosing[depth++] = place;
        place = enter(token == JsonToken.START_ARRAY);
        key = "";
      }
      case END_OBJECT, END_ARRAY -> {
        place = enclosing[--depth];
        key = "";
      }
      default -> {}
    }
    return token;
  }

  /** Returns the place of the object or array that starts under the current key. */
  private Place enter(boolean isArray) {
    return switch (place) {
      case OUTSIDE -> Place.RESPONSE;
      case RESPONSE ->
          switch (key) {
            case "item" -> Place.ITEM;
            case "items", "modular_content" -> Place.ITEMS;
            case "system" -> Place.DEFINITION_SYSTEM;
            case "elements" -> Place.ELEMENTS;
            default -> Place.OTHER;
          };
      case ITEMS -> Place.ITEM;
      case ITEM ->
          switch (key) {
            case "system" -> Place.ITEM_SYSTEM;
            case "elements" -> Place.ELEMENTS;
            default -> Place.OTHER;
          };
      case ELEMENTS -> {
        mayBeMarkup = true;
        yield Place.ELEMENT;
      }
      case ELEMENT ->
          switch (key) {
            case "value", "modular_content" -> isArray ? Place.VALUES : Place.OTHER;
            case "links" -> Place.HYPERLINKS;
            case "images" -> Place.IMAGES;
            default -> Place.OTHER;
          };
      case VALUES -> Place.VALUE;
      case HYPERLINKS -> {
        hyperlinkId = key;
        yield Place.HYPERLINK;
      }
      case IMAGES -> {
        found.asset(key);
        yield Place.OTHER;
      }
      default -> Place.OTHER;
    };
  }

  /** Decodes only the strings that name something. */
  private void string() throws IOException {
    switch (place) {
      case ITEM_SYSTEM -> {
        switch (key) {
          case "id" -> found.heldId(getText());
          case "codename" -> found.heldCodename(getText());
          case "type" -> found.type(getText());
          default -> {}
        }
      }
      case ELEMENT -> {
        switch (key) {
          case "type" -> mayBeMarkup = getText().equals("rich_text");
          case "value" -> {
            if (mayBeMarkup) {
              findIds(getText(), found::hyperlink, found::asset);
            }
          }
          case "taxonomy_group" -> found.taxonomy(getText());
          default -> {}
        }
      }
      case HYPERLINK -> {
        switch (key) {
          case "codename" -> found.hyperlinkTarget(hyperlinkId, getText());
          case "type" -> found.type(getText());
          default -> {}
        }
      }
      case VALUES -> found.link(getText());
      case VALUE -> {
        if (key.equals("url")) {
          found.assetWithoutId();
        }
      }
      case DEFINITION_SYSTEM -> {
        if (key.equals("id")) {
          found.definition(getText());
        }
      }
      default -> {}
    }
  }

  /** A link to an unpublished item, or to an asset, is in the markup and nowhere else. */
  static void findIds(String text, Consumer<String> ofItem, Consumer<String> ofAsset) {
    int at = text.indexOf(ID_ATTRIBUTE_END);
    while (at >= 0) {
      int start = at + ID_ATTRIBUTE_END.length() + 1;
      char quote = start <= text.length() ? text.charAt(start - 1) : ' ';
      int end = quote == '"' || quote == '\'' ? text.indexOf(quote, start) : -1;
      if (end > start && follows("data-item", text, at)) {
        ofItem.accept(text.substring(start, end));
      } else if (end > start
          && (follows("data-asset", text, at) || follows("data-image", text, at))) {
        ofAsset.accept(text.substring(start, end));
      }
      at = text.indexOf(ID_ATTRIBUTE_END, start);
    }
  }

  private static boolean follows(String prefix, String text, int index) {
    return text.startsWith(prefix, index - prefix.length());
  }
}
