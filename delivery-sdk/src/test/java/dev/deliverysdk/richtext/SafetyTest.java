package dev.deliverysdk.richtext;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.content.RichText;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SafetyTest {
  private final RichTextRenderer renderer = RichTextRenderer.builder().build();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a<script>x()</script><style>b{}</style><iframe src=/></iframe>b | ab
          <svg><a href=/>x</a></svg><math><mi>y</mi></math>b             | b
          <p onclick=x() style="top:0" class=c>a</p>                     | <p class="c">a</p>
          <a href=" jaVa&#9;script&colon;x()"><em>a</em></a>             | <em>a</em>
          <a href="&#106avascript:x()">a</a>                             | a
          <a href="vbscript:x">a</a><a href="data:text/html,x">b</a>     | ab
          <img src=javascript:x()><img src=a onerror=x() srcset=b>       | <img src="a">
          <object data=x.swf>a</object><embed src=x><base href=//x>      | a
          <form action=/><button formaction=x>a</button></form>          | a
          <!-- <script> -->a<blink>b</blink>                             | ab
          <xmp><script>x()</script></xmp>a                               | a
          <textarea><img src=x></textarea>                               | &lt;img src=x>
          <p title='"><script>'>1 < 2</p>                                | <p title="&quot;>&lt;script>">1 &lt; 2</p>
          <p>&lt;script&gt;</p>                                          | <p>&lt;script&gt;</p>
          <a href="/wiki/javascript:x">a</a>                             | <a href="/wiki/javascript:x">a</a>
          """)
  void dropsWhatCouldRunAndKeepsTheWords(String html, String expected) {
    assertThat(renderer.render(RichText.of(html))).isEqualTo(expected);
  }

  @Test
  void anEntityTooLongForTheParserCannotHideAScheme() {
    String html = "<a href=\"javascript&#" + "0".repeat(5_000) + "58;x()\">a</a>";

    assertThat(renderer.render(RichText.of(html))).doesNotContain("&#0", "javascript:");
  }
}
