package dev.deliverysdk.sample.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.regex.Pattern;
import org.springframework.web.util.UriUtils;

/** A language of the site: its codename in the CMS, and where its pages are. */
public enum Edition {
  ENGLISH("en-US", ""),
  SPANISH("es-ES", "/es");

  /** The web server refuses these even when escaped, and browsers resolve dots. */
  private static final Pattern UNFIT_FOR_A_PATH =
      Pattern.compile("[/\\\\%;\\p{Cc}\\p{Zl}\\p{Zp}]|^\\.\\.?$");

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

  /** The path of the article with this slug. */
  public String articlePath(String slug) {
    return UNFIT_FOR_A_PATH.matcher(slug).find()
        ? path("/articles?slug=" + UriUtils.encode(slug, UTF_8))
        : path("/articles/" + UriUtils.encodePathSegment(slug, UTF_8));
  }
}
