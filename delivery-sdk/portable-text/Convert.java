import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.query.SavedResponse;
import dev.deliverysdk.richtext.RichTextDocument;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Reads a response from each line of the input, and writes the Portable Text of each body. */
class Convert {
  public static void main(String[] args) throws IOException {
    new ObjectMapper()
        .writeValue(
            System.out,
            new String(System.in.readAllBytes(), UTF_8).lines().map(Convert::blocks).toList());
  }

  private static List<Map<String, Object>> blocks(String response) {
    List<Map<String, Object>> blocks =
        RichTextDocument.parse(SavedResponse.of(response).item().richText("body")).portableText();
    // How an item is written as JSON has tests of its own.
    blocks.forEach(
        block ->
            block.computeIfPresent("item", (key, item) -> ((ContentItem) item).system().codename()));
    return blocks;
  }
}
