package dev.deliverysdk.sample.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deliverysdk.sample.model.Article;
import java.util.Locale;
import java.util.regex.Pattern;
import org.springframework.web.util.UriUtils;

/** A language of the site: its codename in the CMS, and where its pages are. */
public enum Edition {
  ENGLISH("en-US", ""),
  SPANISH("es-ES", "/es");

  /** Web servers refuse some punctuation in a path, even when it is escaped. */
  private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");

  private final String codename;
  private final String prefix;

  Edition(String codename, String prefix) {
    this.codename = codename;
    this.prefix = prefix;
  }

  /** The edition that a path of the site belongs to. */
  public static Edition at(String path) {
    return (path + "/").startsWith(SPANISH.prefix + "/") ? SPANISH : ENGLISH;
  }

  /** The language's codename, which is also its language tag. */
  public String codename() {
    return codename;
  }

  /** The locale for dates and messages. */
  public Locale locale() {
    return Locale.forLanguageTag(codename);
  }

  /** The edition that the language switch leads to. */
  public Edition other() {
    return this == ENGLISH ? SPANISH : ENGLISH;
  }

  /** This edition's version of a path that starts with a slash. */
  public String path(String path) {
    return prefix + path;
  }

  /** The path of an article's page. */
  public String articlePath(Article article) {
    return articlePath(article.system().codename(), article.slug());
  }

  /**
   * The codename finds the article, and the slug is for people. A slug can't do both jobs, since it
   * may be empty, shared with another article, or from another language.
   */
  public String articlePath(String codename, String slug) {
    String words = slug.isEmpty() ? "-" : PUNCTUATION.matcher(slug).replaceAll("-");
    // Web servers also refuse a very long path.
    String start = words.replaceFirst("^(.{120}).+", "$1");
    return path("/articles/" + codename + "/" + UriUtils.encodePathSegment(start, UTF_8));
  }
}
