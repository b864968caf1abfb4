package dev.deliverysdk.richtext;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Makes IDs from the words of headings, and gives none twice. Thread-safe. */
final class HeadingIds {
  private static final Pattern NOT_A_WORD = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");

  /** Each ID that is taken, with the last number that was put after it. */
  private final Map<String, Integer> taken = new HashMap<>();

  synchronized String next(String heading) {
    String words = Normalizer.normalize(heading, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    String slug = NOT_A_WORD.matcher(words).replaceAll(" ").strip().replace(' ', '-');
    String first = slug.isEmpty() ? "section" : slug;
    String id = first;
    while (taken.putIfAbsent(id, 1) != null) {
      id = first + "-" + taken.merge(first, 1, Integer::sum);
    }
    return id;
  }
}
