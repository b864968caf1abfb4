package dev.deliverysdk.internal.wire;

import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * The names of what a response can depend on. Instances exchange them through a shared store, and
 * CDNs keep them, so they are a stored format.
 *
 * <p>A header has room for about a hundred tags. Past that, each tag that names an object gives way
 * to its bucket, which is one of 512 picked by its hash: {@code item:home} might become {@code
 * h207}. A change always carries both its tags and their buckets, so it purges a page in either
 * form. A page of buckets is only purged more often than it need be.
 */
public final class TagNames {
  /** Every response has this one. */
  public static final String EVERYTHING = "all";

  /** Any response that holds or lists items. */
  public static final String ITEMS = "items";

  /** A listing that an item of any type could enter. */
  public static final String OPEN_LISTING = "listing";

  /** A listing of certain types only. */
  public static final String TYPED_LISTING = "typed-listing";

  /** It names an item by codename and lacks that item's ID. */
  public static final String LINK_BY_CODENAME = "link-by-codename";

  /** It names an item by ID and lacks that item's codename. */
  public static final String LINK_BY_ID = "link-by-id";

  /** It depends on an asset that it cannot identify, as asset elements have no IDs. */
  public static final String UNNAMED_ASSET = "unnamed-asset";

  public static final String ANY_ASSET = "any-asset";

  /** It depends on terms without saying of which group. */
  public static final String UNNAMED_TAXONOMY = "unnamed-taxonomy";

  public static final String ANY_TAXONOMY = "any-taxonomy";

  /** It depends on types without saying which. */
  public static final String UNNAMED_TYPE = "unnamed-type";

  public static final String LANGUAGES = "languages";

  /** By default, nginx answers 502 if all of a response's headers together pass 4,096 bytes. */
  private static final int MAX_HEADER_LENGTH = 3000;

  /** All the buckets and all the tags above fit a header together. */
  private static final int BUCKETS = 512;

  private static final List<String> BUCKET_NAMES =
      IntStream.range(0, BUCKETS).mapToObj(n -> "h" + n).toList();

  private static final int MAX_TAG_LENGTH = 200;

  /** A table, since a pattern would take longer than finding the tags does. */
  private static final boolean[] SAFE = new boolean[128];

  static {
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.:"
        .chars()
        .forEach(c -> SAFE[c] = true);
  }

  private TagNames() {}

  public static String id(String id) {
    return "id:" + id.toLowerCase(Locale.ROOT);
  }

  public static String item(String codename) {
    return "item:" + codename;
  }

  public static String listing(String type) {
    return "listing:" + type;
  }

  public static String type(String codename) {
    return "type:" + codename;
  }

  public static String taxonomy(String codename) {
    return "taxonomy:" + codename;
  }

  /** The tags of responses, in a form that is safe in a header and fits one. */
  public static Set<String> forHeader(Collection<String> tags) {
    boolean fits = fitsHeader(tags);
    Set<String> header = new HashSet<>();
    BitSet buckets = new BitSet(BUCKETS);
    for (String tag : tags) {
      if ((fits || !namesAnObject(tag)) && isSafe(tag)) {
        header.add(tag);
      } else {
        buckets.set(bucketOf(tag));
      }
    }
    buckets.stream().forEach(bucket -> header.add(BUCKET_NAMES.get(bucket)));
    return Set.of(header.toArray(String[]::new));
  }

  /** The tags of a change, in every form that {@link #forHeader} can give them. */
  public static Set<String> forPurge(Set<String> tags) {
    Set<String> purge = new TreeSet<>();
    for (String tag : tags) {
      if (isSafe(tag)) {
        purge.add(tag);
      }
      if (namesAnObject(tag)) {
        purge.add(BUCKET_NAMES.get(bucketOf(tag)));
      }
    }
    return Collections.unmodifiableSet(purge);
  }

  public static boolean isBucket(String tag) {
    return tag.startsWith("h") && !namesAnObject(tag);
  }

  private static boolean fitsHeader(Collection<String> tags) {
    Set<String> counted = new HashSet<>();
    int length = 0;
    for (String tag : tags) {
      length += counted.add(tag) ? tag.length() + 1 : 0;
      if (length > MAX_HEADER_LENGTH) {
        return false;
      }
    }
    return true;
  }

  private static int bucketOf(String tag) {
    return Math.floorMod(tag.hashCode(), BUCKETS);
  }

  private static boolean namesAnObject(String tag) {
    return tag.indexOf(':') >= 0;
  }

  /** A tag may hold a visitor's text, as the codename of an item that turned out to be missing. */
  private static boolean isSafe(String tag) {
    for (int i = 0; i < tag.length(); i++) {
      char c = tag.charAt(i);
      if (c >= SAFE.length || !SAFE[c]) {
        return false;
      }
    }
    return tag.length() <= MAX_TAG_LENGTH;
  }
}
