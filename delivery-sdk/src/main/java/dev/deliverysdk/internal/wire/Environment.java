package dev.deliverysdk.internal.wire;

import java.net.URI;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a client's requests go, and as whom.
 *
 * @param baseUrl with no trailing slash
 * @param headers sent with every request, unless the request has its own of that name
 */
public record Environment(
    URI baseUrl, String id, @Nullable ApiKey key, boolean preview, List<Pair> headers) {
  public static final int MAX_URL_LENGTH = 2000;

  private static final int MAX_QUOTE_LENGTH = 300;
  private static final Pattern QUERY_STRING = Pattern.compile("\\?[^\\s\"'<>]+");
  private static final Pattern SPACES_AND_CONTROLS = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Z}]+");

  /** The key to send now, if there is one. */
  public @Nullable String apiKey() {
    return key == null ? null : key.current();
  }

  /**
   * The path and query string to send.
   *
   * @throws IllegalArgumentException if the URL is longer than the API accepts
   */
  public String target(Request request) {
    String target = uncheckedTarget(request);
    if (room(target) < 0) {
      throw new IllegalArgumentException(
          "The URL for "
              + request
              + " would have "
              + (MAX_URL_LENGTH - room(target))
              + " characters, and the API accepts "
              + MAX_URL_LENGTH
              + ". Use fewer or shorter values or, to fetch many items by codename, byCodenames(...).");
    }
    return target;
  }

  /** Throws as {@link #target} would, for a request that is to be sent later. */
  public void checkLength(Request request) {
    var unused = target(request);
  }

  /** How many more characters the request's URL may have. */
  public int room(Request request) {
    return room(uncheckedTarget(request));
  }

  /** Makes a server's text fit for a message: one short line, with no key and no query string. */
  public String quote(String text) {
    String keyless = key == null ? text : key.maskIn(text);
    String line =
        SPACES_AND_CONTROLS
            .matcher(QUERY_STRING.matcher(keyless).replaceAll(""))
            .replaceAll(" ")
            .strip();
    return line.length() <= MAX_QUOTE_LENGTH ? line : line.substring(0, MAX_QUOTE_LENGTH) + "...";
  }

  @Override
  public String toString() {
    return baseUrl + "/" + id;
  }

  private String uncheckedTarget(Request request) {
    return baseUrl.getRawPath()
        + request.endpoint().versionPrefix()
        + "/"
        + id
        + request.path()
        + request.query();
  }

  /** A proxy's URL may be shorter than the one that it forwards to, which must fit as well. */
  private int room(String target) {
    String service = preview ? "https://preview-deliver.kontent.ai" : "https://deliver.kontent.ai";
    int base = Math.max(baseUrl.toString().length(), service.length());
    return MAX_URL_LENGTH - base - (target.length() - baseUrl.getRawPath().length());
  }
}
