package dev.deliverysdk.internal.wire;

import java.net.URI;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Moves assets to a custom domain, which responses know nothing of. */
public final class AssetUrls {
  // Not java.net.URI, which refuses file names that browsers accept.
  private static final Pattern ORIGIN = Pattern.compile("(?i)(?:https?:)?//[^/?#]*");

  private AssetUrls() {}

  /** Swaps the scheme, host and port. A URL that has no host stays as it is. */
  public static String onDomain(URI domain, String url) {
    Matcher origin = ORIGIN.matcher(url);
    return origin.lookingAt() ? domain + url.substring(origin.end()) : url;
  }
}
