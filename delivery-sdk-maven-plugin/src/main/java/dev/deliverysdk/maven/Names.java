package dev.deliverysdk.maven;

import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/**
 * Turns codenames into Java names. Each name depends on its own codename alone, and no two valid
 * codenames give the same one. So whatever an editor adds, an existing name keeps its meaning.
 */
final class Names {
  private static final Pattern NOT_IN_CODENAMES = Pattern.compile("[^a-z0-9_]");
  private static final Pattern BEFORE_FIRST_LETTER = Pattern.compile("^[^a-z]*");
  private static final Pattern WORD_START = Pattern.compile("_(_*)([a-z])");

  /** What every record has already, or may not declare. */
  private static final Set<String> RESERVED_COMPONENTS =
      words("system clone equals finalize getClass hashCode notify notifyAll toString wait");

  /** What generated code uses, what all code would trip over, and what Windows has no file for. */
  private static final Set<String> RESERVED_TYPES =
      words(
          """
          _ ContentModel Models Asset Codename ContentItem CustomField Element Field ItemSystem \
          LinkedItems ListField Option Query RichText ScalarField Term NullMarked Nullable \
          BigDecimal Boolean Class Double Enum Exception Instant Integer List Long Map Number \
          Object Optional Override Record Set String System Aux Con Nul Prn \
          Com1 Com2 Com3 Com4 Com5 Com6 Com7 Com8 Com9 Lpt1 Lpt2 Lpt3 Lpt4 Lpt5 Lpt6 Lpt7 Lpt8 Lpt9""");

  private Names() {}

  /** {@code blog_post} is {@code BlogPost}, and {@code string} is {@code StringModel}. */
  static String type(String codename) {
    return escape(capitalized(codename), "Model", RESERVED_TYPES::contains);
  }

  /** The start of a class name that has a suffix, and so cannot be reserved. */
  static String capitalized(String codename) {
    String name = camelCase(codename);
    return Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }

  /** {@code post_date} is {@code postDate}, and {@code class} is {@code class_}. */
  static String component(String codename) {
    return escape(
        camelCase(codename),
        "_",
        name -> SourceVersion.isKeyword(name) || RESERVED_COMPONENTS.contains(name));
  }

  /** {@code post_date} is {@code POST_DATE}. */
  static String constant(String codename) {
    return escape(plain(codename).toUpperCase(Locale.ROOT), "_", SourceVersion::isKeyword);
  }

  /** A constant beside its component, from which it must differ even if it has no letters. */
  static String field(String codename) {
    String name = constant(codename);
    return name.equals(component(codename)) ? "Field" + name : name;
  }

  /** A double underscore, as after a snippet's name, stays as a single one. */
  private static String camelCase(String codename) {
    String plain = plain(codename);
    String words = BEFORE_FIRST_LETTER.matcher(plain).replaceFirst("");
    return plain.substring(0, plain.length() - words.length())
        + WORD_START
            .matcher(words)
            .replaceAll(
                start ->
                    start.group(1).isEmpty() ? start.group(2).toUpperCase(Locale.ROOT) : "$1$2");
  }

  /** Changes nothing in a codename that follows the API's rules. */
  private static String plain(String codename) {
    String plain = NOT_IN_CODENAMES.matcher(codename.toLowerCase(Locale.ROOT)).replaceAll("_");
    return plain.isEmpty() || Character.isDigit(plain.charAt(0)) ? "_" + plain : plain;
  }

  /** Adds the suffix to a reserved name, and to a name that looks as if that had been done. */
  private static String escape(String name, String suffix, Predicate<String> reserved) {
    String stem = name;
    while (!reserved.test(stem) && stem.endsWith(suffix)) {
      stem = stem.substring(0, stem.length() - suffix.length());
    }
    return reserved.test(stem) ? name + suffix : name;
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" "));
  }
}
