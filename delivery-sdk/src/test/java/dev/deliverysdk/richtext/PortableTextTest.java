package dev.deliverysdk.richtext;

import static dev.deliverysdk.richtext.Site.ASSETS;
import static dev.deliverysdk.richtext.Site.body;
import static dev.deliverysdk.richtext.Site.fetch;
import static dev.deliverysdk.richtext.Site.figure;
import static dev.deliverysdk.richtext.Site.link;
import static dev.deliverysdk.richtext.Site.object;
import static dev.deliverysdk.support.Content.note;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deliverysdk.content.RichText;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PortableTextTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @Test
  void pinsTheShapeOfTextLinksAndImages() throws IOException {
    String html =
        "<h2>"
            + link("about", "<strong>a</strong>")
            + link("gone", "b")
            + "<br><a href=\"mailto:a@example.org?subject=x\" title=\"T\">c</a></h2>"
            + figure("pier");

    assertThat(json(fetch(body("us", html))))
        .isEqualTo(
            JSON.readTree(
                """
                [{"_type":"block","_key":"k0","style":"h2",
                  "markDefs":[
                   {"_type":"contentItemLink","_key":"k1","contentItemLink":{"_type":"reference","_ref":"about",
                    "referenceType":"id","codename":"about","type":"page","urlSlug":"about-us"}},
                   {"_type":"contentItemLink","_key":"k3","contentItemLink":{"_type":"reference","_ref":"gone","referenceType":"id"}},
                   {"_type":"link","_key":"k6","href":"mailto:a@example.org?subject=x","title":"T","data-email-address":"a@example.org"}],
                  "children":[
                   {"_type":"span","_key":"k2","marks":["strong","k1"],"text":"a"},
                   {"_type":"span","_key":"k4","marks":["k3"],"text":"b"},
                   {"_type":"span","_key":"k5","marks":[],"text":"\\n"},
                   {"_type":"span","_key":"k7","marks":["k6"],"text":"c"}]},
                 {"_type":"image","_key":"k8","asset":{"_type":"reference","_ref":"pier","referenceType":"id",
                  "url":"%s/pier.jpg","alt":"us <pier>","width":1200,"height":800}}]"""
                    .formatted(ASSETS)));
  }

  @Test
  void aListIsARunOfBlocksWithLevels() {
    assertThat(blocks("<ol><li>a<ul><li><p>b</p></li></ul></li><li></li></ol><p>c</p>"))
        .map(block -> block.get("listItem") + " " + block.get("level"))
        .containsExactly("number 1", "bullet 2", "number 1", "null null");
  }

  @Test
  void anEmbeddedItemIsInItsBlockUnlessTheResponseLacksIt() {
    RichText text =
        fetch(body("us", object("here") + object("gone"), "here", "gone"), note("here"));

    assertThat(RichTextDocument.parse(text).portableText())
        .satisfiesExactly(
            here -> assertThat(here.get("item")).isSameAs(text.items().get(0)),
            gone ->
                assertThat(gone)
                    .doesNotContainKey("item")
                    .containsEntry(
                        "componentOrItem",
                        Map.of("_type", "reference", "_ref", "gone", "referenceType", "codename")));
  }

  @Test
  void holdsNothingThatCouldRunAndKeepsTheWords() {
    JsonNode json =
        json(
            RichText.of(
                """
                <p><a href="java&#9;script:run()">a</a><a href="/" onclick="run()">b</a><script>run()</script></p>
                <img src="data:run"><blockquote>c</blockquote><table><caption>d</caption><tr><th>e</table>f"""));

    assertThat(json.toString()).doesNotContain("run");
    assertThat(json.findValuesAsText("text")).containsExactly("a", "b", "c", "d", "e", "f");
  }

  @Test
  void growsInProportionToDeepFormattingAndToALinkRoundManyBlocks() {
    String html =
        "<a href=\"/" + "a".repeat(5_000) + "\">" + "<em>".repeat(100) + "<p>w</p>".repeat(1_000);

    assertThat(json(RichText.of(html)).toString().length()).isLessThan(20 * html.length());
  }

  @Test
  void anEmptyElementHasNoBlocks() {
    assertThat(blocks("<p><br></p>")).isEmpty();
  }

  @Test
  void theTreeSaysItsKindsInJsonAndCanBeStored() throws Exception {
    JsonNode json = JSON.valueToTree(RichTextDocument.parse(RichText.of("<ul><li>a<br></ul>")));
    assertThat(json.findValuesAsText("kind"))
        .containsExactly("list_block", "list_item", "text", "line_break");

    RichTextDocument document =
        RichTextDocument.parse(
            fetch(body("us", link("about", "a") + figure("pier") + object("n"), "n"), note("n")));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(document);
    }
    assertThat(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())
        .isEqualTo(document);
  }

  private static List<Map<String, Object>> blocks(String html) {
    return RichTextDocument.parse(RichText.of(html)).portableText();
  }

  private static JsonNode json(RichText text) {
    return JSON.valueToTree(RichTextDocument.parse(text).portableText());
  }
}
