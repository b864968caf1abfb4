package dev.deliverysdk.richtext;

import static dev.deliverysdk.support.Content.element;
import static dev.deliverysdk.support.Content.item;
import static dev.deliverysdk.support.Content.quote;
import static dev.deliverysdk.support.Content.richText;
import static dev.deliverysdk.support.Content.single;
import static java.util.stream.Collectors.joining;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryClientBuilder;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Writes rich text as the API does, and gets it back through a client. */
final class Site {
  static final String ASSETS = "https://assets-eu-01.kc-usercontent.com:443/env/file";

  private Site() {}

  /** The element {@code body} of an item that has these elements and linked items. */
  static RichText fetch(String elements, String... linked) {
    return fetch(client -> client, elements, linked).richText("body");
  }

  static ContentItem fetch(
      UnaryOperator<DeliveryClientBuilder> settings, String elements, String... linked) {
    try (Server server = new Server();
        DeliveryClient client = server.client(settings)) {
      server.answer(Answer.json(single(item("box", "page", elements), linked)));
      return client.fetch(Query.item("page"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * A body that lists image {@code pier} and link {@code about}, with data marked as its owner's.
   */
  static String body(String owner, String html, String... embedded) {
    return element(
        "body",
        "rich_text",
        """
        %s,"images":{"pier":{"image_id":"pier","description":"%s <pier>","url":"%s/pier.jpg","width":1200,"height":800}},\
        "links":{"about":{"codename":"about","type":"page","url_slug":"about-%2$s"}},"modular_content":[%s]"""
            .formatted(
                quote(html),
                owner,
                ASSETS,
                Stream.of(embedded).map(name -> quote(name)).collect(joining(","))));
  }

  /** A body of some text and then the given items. */
  static String embedding(String text, String... codenames) {
    return richText(
        "body",
        text + Stream.of(codenames).map(Site::object).collect(joining()),
        Stream.of(codenames).distinct().toArray(String[]::new));
  }

  static String box(String codename, String text, String... embedded) {
    return item("box", codename, embedding(text, embedded));
  }

  static String object(String codename) {
    return "<object type=\"application/kenticocloud\" data-type=\"item\" data-rel=\"link\" data-codename=\""
        + codename
        + "\"></object>";
  }

  static String link(String itemId, String words) {
    return "<a data-item-id=\"" + itemId + "\" href=\"\">" + words + "</a>";
  }

  static String figure(String id) {
    return "<figure data-asset-id=\"%1$s\" data-image-id=\"%1$s\"><img src=\"%2$s/%1$s.jpg\" data-asset-id=\"%1$s\" data-image-id=\"%1$s\" alt=\"\"></figure>"
        .formatted(id, ASSETS);
  }
}
