package dev.deliverysdk.internal.mapping;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.deliverysdk.internal.wire.Json;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads strings that repeat throughout a response, such as types and display names, without making
 * a new {@code String} each time. Their hash codes are then worked out once, too.
 */
final class Words {
  private final @Nullable String[] recent = new String[256];

  String read(JsonParser json) throws IOException {
    if (!json.hasToken(JsonToken.VALUE_STRING)) {
      return Json.string(json);
    }
    char[] chars = json.getTextCharacters();
    int start = json.getTextOffset();
    int length = json.getTextLength();
    if (length == 0) {
      return "";
    }
    // A collision costs one new string, so three characters make a good enough hash.
    int slot =
        (length * 37
                + chars[start] * 7
                + chars[start + length / 2] * 19
                + chars[start + length - 1])
            & (recent.length - 1);
    String word = recent[slot];
    if (word == null || !matches(word, chars, start, length)) {
      word = new String(chars, start, length);
      recent[slot] = word;
    }
    return word;
  }

  Optional<String> readOptional(JsonParser json) throws IOException {
    String word = read(json);
    return word.isEmpty() ? Optional.empty() : Optional.of(word);
  }

  private static boolean matches(String word, char[] chars, int start, int length) {
    if (word.length() != length) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      if (word.charAt(i) != chars[start + i]) {
        return false;
      }
    }
    return true;
  }
}
