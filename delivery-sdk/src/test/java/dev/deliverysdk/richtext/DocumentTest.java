package dev.deliverysdk.richtext;

import static dev.deliverysdk.richtext.Site.body;
import static dev.deliverysdk.richtext.Site.fetch;
import static dev.deliverysdk.richtext.Site.figure;
import static dev.deliverysdk.richtext.Site.link;
import static dev.deliverysdk.richtext.Site.object;
import static dev.deliverysdk.support.Content.note;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.content.RichText;
import dev.deliverysdk.richtext.RichTextNode.BrokenLink;
import dev.deliverysdk.richtext.RichTextNode.EmbeddedItem;
import dev.deliverysdk.richtext.RichTextNode.Heading;
import dev.deliverysdk.richtext.RichTextNode.Image;
import dev.deliverysdk.richtext.RichTextNode.ItemLink;
import dev.deliverysdk.richtext.RichTextNode.LineBreak;
import dev.deliverysdk.richtext.RichTextNode.ListBlock;
import dev.deliverysdk.richtext.RichTextNode.ListItem;
import dev.deliverysdk.richtext.RichTextNode.MissingItem;
import dev.deliverysdk.richtext.RichTextNode.Other;
import dev.deliverysdk.richtext.RichTextNode.Paragraph;
import dev.deliverysdk.richtext.RichTextNode.Style;
import dev.deliverysdk.richtext.RichTextNode.Styled;
import dev.deliverysdk.richtext.RichTextNode.Table;
import dev.deliverysdk.richtext.RichTextNode.TableCell;
import dev.deliverysdk.richtext.RichTextNode.TableRow;
import dev.deliverysdk.richtext.RichTextNode.Text;
import dev.deliverysdk.richtext.RichTextNode.WebLink;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentTest {
  private static final String BLOCKS =
      """
      <h2>Tea &amp; cake</h2>
      <p>H<sub>2</sub>O, <strong>hot</strong> <em>now</em><br>
      or&nbsp;later</p>
      <ol>
        <li>One
          <ul>
            <li>Two</li>
          </ul>
        </li>
      </ol>
      <table><tbody>
        <tr><td>A</td><td><p>B</p>
      <p>C</p>
      </td></tr>
        <tr><td>D</td></tr>
      </tbody></table>
      <blockquote>New <blink>tags</blink><script>x()</script></blockquote>""";

  @Test
  void buildsBlocksWithoutTheSpacesThatLayThemOut() {
    assertThat(parse(BLOCKS).children())
        .containsExactly(
            new Heading(2, words("Tea & cake")),
            new Paragraph(
                List.of(
                    new Text("H"),
                    new Styled(Style.SUBSCRIPT, words("2")),
                    new Text("O, "),
                    new Styled(Style.BOLD, words("hot")),
                    new Text(" "),
                    new Styled(Style.ITALIC, words("now")),
                    new LineBreak(),
                    new Text("or\u00a0later"))),
            new ListBlock(
                true,
                List.of(
                    new ListItem(
                        List.of(
                            new Text("One"),
                            new ListBlock(false, List.of(new ListItem(words("Two")))))))),
            new Table(
                List.of(
                    new TableRow(
                        List.of(
                            new TableCell(words("A")),
                            new TableCell(
                                List.of(new Paragraph(words("B")), new Paragraph(words("C")))))),
                    new TableRow(List.of(new TableCell(words("D")))))),
            new Other("blockquote", true, words("New tags")));
  }

  @Test
  void plainTextHasALineForEachBlockAndRow() {
    assertThat(parse(BLOCKS).plainText())
        .isEqualTo("Tea & cake\nH2O, hot now\nor later\nOne\nTwo\nA\tB C\nD\nNew tags");
    assertThat(parse("<p>un<s>do</s><ins>n</ins><em>e</em> &amp;lt; 🍵</p>").plainText())
        .isEqualTo("undone &lt; 🍵");
  }

  @Test
  void resolvesLinksImagesAndItems() {
    String html =
        link("about", "a")
            + link("gone", "b")
            + "<a href=\"/?a&amp;b\" title=\"&quot;T\" target=\"_blank\">c</a><a href=\"javascript:x()\">d</a>\n"
            + String.join("\n", figure("pier"), object("here"), object("absent"));
    RichText text = fetch(body("us", html, "absent", "here"), note("here"));

    assertThat(RichTextDocument.parse(text).children())
        .containsExactly(
            new ItemLink(new RichText.Link("about", "about", "page", "about-us"), words("a")),
            new BrokenLink("gone", words("b")),
            new WebLink("/?a&b", "\"T", true, words("c")),
            new Text("d"),
            new Image(text.images().get("pier")),
            new EmbeddedItem(text.items().get(0)),
            new MissingItem("absent"));
  }

  @Test
  void streamsNodesInDocumentOrder() {
    assertThat(
            parse("<p><em>a</em>b</p><h1>c</h1>")
                .nodes()
                .map(node -> node.getClass().getSimpleName()))
        .containsExactly("Paragraph", "Styled", "Text", "Text", "Heading", "Text");
  }

  @ParameterizedTest
  @ValueSource(strings = {"<p><br></p>", "", " <p><br></p>\n"})
  void knowsTheEmptyValue(String html) {
    assertThat(RichText.of(html).isEmpty()).isTrue();
    assertThat(parse(html).children()).isEmpty();
    assertThat(RichTextRenderer.builder().build().plainText(RichText.of(html))).isEmpty();
  }

  private static RichTextDocument parse(String html) {
    return RichTextDocument.parse(RichText.of(html));
  }

  private static List<RichTextNode> words(String text) {
    return List.of(new Text(text));
  }
}
