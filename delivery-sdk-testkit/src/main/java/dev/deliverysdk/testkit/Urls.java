package dev.deliverysdk.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Percent-encoding, for paths and queries. */
final class Urls {
  private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

  private Urls() {}

  static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  static String encodePath(String path) {
    return encode(path).replace("%2F", "/");
  }

  /** In a query, a plus is a space. */
  static String decodeQuery(String text) {
    return URLDecoder.decode(escapeStrayPercents(text), UTF_8);
  }

  /** A percent sign that starts no escape stands for itself. */
  static String escapeStrayPercents(String text) {
    return STRAY_PERCENT.matcher(text).replaceAll("%25");
  }

  /** The decoded segments of a URL's path, without empty ones. */
  static List<String> segments(String url) {
    return Stream.of(url.split("[?#]", 2)[0].split("/"))
        .filter(segment -> !segment.isEmpty())
        .map(segment -> decodeQuery(segment.replace("+", "%2B")))
        .toList();
  }

  static String fileName(String url) {
    List<String> segments = segments(url);
    return segments.isEmpty() ? "" : segments.get(segments.size() - 1);
  }
}
