package dev.deliverysdk.richtext;

import static dev.deliverysdk.richtext.Site.box;
import static dev.deliverysdk.richtext.Site.embedding;
import static dev.deliverysdk.richtext.Site.fetch;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.deliverysdk.content.RichText;
import dev.deliverysdk.support.Logs;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
  private final AtomicInteger calls = new AtomicInteger();
  private final RichTextRenderer renderer =
      RichTextRenderer.builder()
          .item(
              "box",
              (item, nested) -> {
                calls.incrementAndGet();
                return "(" + nested.render(item.richText("body")) + ")";
              })
          .build();

  /** Ignores the renderer that its hook is given, as a template would. */
  private final RichTextRenderer shared =
      RichTextRenderer.builder()
          .item("box", (item, unused) -> "(" + this.shared.render(item.richText("body")) + ")")
          .build();

  @Test
  void anItemThatEmbedsItselfEndsAndIsReportedOnce() {
    RichText text = fetch(embedding("page", "page", "page"), box("page", "page", "page", "page"));

    try (Logs logs = new Logs("dev.deliverysdk.richtext")) {
      assertThat(renderer.render(text)).isEqualTo("page(page)(page)");
      assertThat(logs.lines()).singleElement().asString().contains("embedded in itself");
    }
  }

  @Test
  void aCycleEndsThroughAnyRendererAndOnAnyThread() {
    RichText text = fetch(embedding("", "a", "b"), box("a", "A", "b"), box("b", "B", "a"));
    RichTextRenderer threaded =
        RichTextRenderer.builder()
            .item(
                "box",
                (item, nested) ->
                    CompletableFuture.supplyAsync(
                            () -> "(" + nested.render(item.richText("body")) + ")",
                            task -> new Thread(task).start())
                        .join())
            .build();

    assertThat(renderer.render(text))
        .isEqualTo("(A(B))(B(A))")
        .isEqualTo(shared.render(text))
        .isEqualTo(threaded.render(text));
  }

  @Test
  void aHookThatThrowsLeavesNoTraceOnTheNextPage() {
    RichText text = fetch(embedding("", "a"), box("a", "A"));
    RichTextRenderer failing =
        RichTextRenderer.builder()
            .otherItems(
                (item, nested) -> {
                  throw new IllegalStateException("From the hook");
                })
            .build();

    assertThatIllegalStateException()
        .isThrownBy(() -> failing.render(text))
        .withMessage("From the hook");
    assertThat(renderer.render(text)).isEqualTo("(A)");
  }

  @Test
  void aLongChainOfDeepMarkupStopsAtTheDepthLimit() {
    String[] chain =
        IntStream.range(0, 200)
            .mapToObj(i -> box("n" + i, "<em>".repeat(600), "n" + (i + 1)))
            .toArray(String[]::new);

    assertThat(renderer.render(fetch(embedding("", "n0"), chain))).endsWith(")");
    assertThat(calls).hasValue(32);
  }

  @Test
  void repeatsCannotExplodeAndCostNoOtherItemItsPlace() {
    String[] levels =
        IntStream.rangeClosed(0, 20)
            .mapToObj(
                i ->
                    i == 20
                        ? box("last", "Last")
                        : box("n" + i, "x", times(i == 19 ? 0 : 10, "n" + (i + 1))))
            .toArray(String[]::new);
    RichText text = fetch(embedding("", "n0", "last"), levels);

    try (Logs logs = new Logs("dev.deliverysdk.richtext")) {
      assertThat(renderer.render(text)).endsWith("(Last)").isEqualTo(shared.render(text));
      assertThat(calls).hasValue(10_001);
      assertThat(logs.lines()).hasSize(2).allMatch(line -> line.contains("repeated"));
    }
  }

  @Test
  void aLargeItemIsRepeatedOnlyUpToTheSizeLimit() {
    RichText text = fetch(embedding("", times(900, "big")), box("big", "x".repeat(100_000)));

    assertThat(renderer.render(text).length()).isBetween(4_800_000, 5_100_000);
  }

  @Test
  void ordinaryRepeatsAllAppearOnEveryPage() {
    RichText text = fetch(embedding("", times(900, "a")), box("a", "A", "b", "b"), box("b", "B"));

    for (int page = 0; page < 5; page++) {
      assertThat(renderer.render(text)).isEqualTo("(A(B)(B))".repeat(900));
    }
  }

  @Test
  void deepMarkupKeepsItsWordsInEveryOutput() {
    RichText text = RichText.of("<ul><li>w".repeat(10_000));
    RichTextDocument document = RichTextDocument.parse(text);

    assertThat(renderer.render(text).chars().filter(c -> c == 'w').count()).isEqualTo(10_000);
    assertThat(document.plainText().chars().filter(c -> c == 'w').count()).isEqualTo(10_000);
    assertThat(document.children().stream().mapToInt(LimitsTest::depth).max().orElseThrow())
        .isBetween(100, 128);
    assertThat(document).isEqualTo(RichTextDocument.parse(text));
  }

  @Test
  void anUnclosedLinkIsNotCopiedIntoEveryParagraph() {
    String html = "<p><a href=\"/" + "a".repeat(50_000) + "\">" + "<p>w".repeat(10_000);

    String rendered = renderer.render(RichText.of(html));

    assertThat(rendered.length()).isLessThan(20 * html.length());
    assertThat(rendered.chars().filter(c -> c == 'w').count()).isEqualTo(10_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"<table><tr><td>w", "<table><b>w</b>", "<div><a href=/>w", "<b><p>w</b>"})
  void aMegabyteOfBadMarkupKeepsItsWords(String unclosed) {
    int count = 1_000_000 / unclosed.length();

    String words = RichTextDocument.parse(RichText.of(unclosed.repeat(count))).plainText();

    assertThat(words.chars().filter(c -> c == 'w').count()).isEqualTo(count);
  }

  @Test
  void aBlockPastTheLimitEndsThereAndItsWordsFollow() {
    String item = "<li>" + "w".repeat(991) + "</li>";

    assertThat(RichTextDocument.parse(RichText.of("<ul>" + item.repeat(199) + "</ul>")).children())
        .hasSize(1);
    assertThat(renderer.render(RichText.of("<ul>" + item.repeat(201) + "</ul>")))
        .isEqualTo("<ul>" + item.repeat(200) + "</ul>" + item);
  }

  @Test
  void aLongTextOfOrdinaryBlocksIsUnchanged() {
    String cell = "<td><p>a<br>\nb &amp; c</p>\n<figure><img src=\"a.png\"></figure></td>";
    String html = ("<table><tbody><tr>" + cell.repeat(50) + "</tr></tbody></table>\n").repeat(200);

    assertThat(renderer.render(RichText.of(html))).isEqualTo(html);
  }

  private static int depth(RichTextNode node) {
    return 1 + node.children().stream().mapToInt(LimitsTest::depth).max().orElse(0);
  }

  private static String[] times(int count, String codename) {
    return nCopies(count, codename).toArray(String[]::new);
  }
}
