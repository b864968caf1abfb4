package dev.deliverysdk.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.frequency;

import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.apache.hc.core5.net.PercentCodec;
import org.jspecify.annotations.Nullable;

/**
 * What to ask the API, whichever client asks. Nothing is escaped until it is sent, so building and
 * comparing requests is cheap.
 *
 * <p>Requests are equal whatever the order of their parameters and headers. Both are still sent in
 * the order given, because a shared store's key is a digest of them.
 *
 * @param codenames the codenames in the endpoint's path
 * @param headers with names in lower case
 * @param cacheLifetime null for the default, and zero to skip the cache
 */
public record Request(
    Endpoint endpoint,
    List<String> codenames,
    List<Pair> parameters,
    List<Pair> headers,
    @Nullable Duration cacheLifetime,
    Set<Flag> flags)
    implements Serializable {
  public static final String LANGUAGE = "language";
  public static final String CONTINUATION = "x-continuation";
  public static final Pair WAIT_FOR_NEW_CONTENT =
      new Pair("x-kc-wait-for-loading-new-content", "true");

  /** Once escaped. The CMS allows 60 characters, so this leaves room for it to allow more. */
  private static final int MAX_CODENAME_LENGTH = 1000;

  /** A wish that the client acts on, as the API has no parameter for it. */
  public enum Flag {
    INCLUDE_ARCHIVED,
    SKIP_UNFIT_ITEMS
  }

  public static Request to(Endpoint endpoint, String... codenames) {
    return new Request(endpoint, List.of(codenames), List.of(), List.of(), null, Set.of());
  }

  /** False if a codename in the path is one that nothing can have, so there is no need to ask. */
  public boolean mayNameSomething() {
    return codenames.stream()
        .allMatch(
            codename ->
                isPathSegment(codename) && encode(codename).length() <= MAX_CODENAME_LENGTH);
  }

  /**
   * Returns this request, if it can be sent.
   *
   * @throws IllegalArgumentException if a codename would be read as another path
   */
  public Request checked() {
    for (String codename : codenames) {
      if (!isPathSegment(codename)) {
        throw new IllegalArgumentException(
            "\""
                + encode(codename)
                + "\" is not a codename. If it comes from a visitor, use optional().");
      }
    }
    return this;
  }

  /** Adds a parameter that may be repeated, as filters may. */
  public Request plus(Pair parameter) {
    if (!hasWholeCharacters(parameter.value())) {
      throw new IllegalArgumentException(
          "A value has half a surrogate pair. Cut text between whole characters.");
    }
    return new Request(
        endpoint, codenames, append(parameters, parameter), headers, cacheLifetime, flags);
  }

  /** Sets a parameter, replacing any earlier value. */
  public Request with(String name, String value) {
    return without(name).plus(new Pair(name, value));
  }

  public Request without(String name) {
    return parameter(name) == null
        ? this
        : new Request(endpoint, codenames, remove(parameters, name), headers, cacheLifetime, flags);
  }

  /** Sets a header, replacing any earlier value. */
  public Request withHeader(Pair header) {
    return new Request(
        endpoint,
        codenames,
        parameters,
        append(remove(headers, header.name()), header),
        cacheLifetime,
        flags);
  }

  public Request withoutHeader(Pair header) {
    return new Request(
        endpoint, codenames, parameters, remove(headers, header.name()), cacheLifetime, flags);
  }

  public Request withCacheLifetime(Duration lifetime) {
    return new Request(endpoint, codenames, parameters, headers, lifetime, flags);
  }

  public Request with(Flag flag) {
    Set<Flag> all = EnumSet.of(flag);
    all.addAll(flags);
    return new Request(endpoint, codenames, parameters, headers, cacheLifetime, Set.copyOf(all));
  }

  public boolean skipsUnfitItems() {
    return flags.contains(Flag.SKIP_UNFIT_ITEMS);
  }

  /** An export must show what the API holds now, so a feed is cached only if its query asks. */
  public boolean isCacheable() {
    return !endpoint.isSync()
        && (cacheLifetime == null ? endpoint != Endpoint.ITEMS_FEED : !cacheLifetime.isZero());
  }

  public @Nullable String parameter(String name) {
    for (int i = 0; i < parameters.size(); i++) {
      if (parameters.get(i).name().equals(name)) {
        return parameters.get(i).value();
      }
    }
    return null;
  }

  /** The escaped path below the environment. */
  public String path() {
    return endpoint.path(codenames);
  }

  /** The escaped query string with its question mark, or nothing. */
  String query() {
    StringBuilder query = new StringBuilder();
    for (Pair parameter : parameters) {
      query.append(query.isEmpty() ? '?' : '&').append(encode(parameter.name()));
      if (!parameter.value().isEmpty()) {
        query.append('=').append(encode(parameter.value()));
      }
    }
    return query.toString();
  }

  public static String encode(String text) {
    return PercentCodec.encode(text, UTF_8);
  }

  /** Splits values into lists that each take at most this much of a URL, with their commas. */
  public static List<List<String>> inBatches(Collection<String> values, int room) {
    List<List<String>> batches = new ArrayList<>();
    int left = 0;
    for (String value : values) {
      int length = encode("," + value).length();
      if (length > left) {
        batches.add(new ArrayList<>());
        left = room + encode(",").length();
      }
      batches.get(batches.size() - 1).add(value);
      left -= length;
    }
    return batches;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Request request
        && endpoint == request.endpoint
        && codenames.equals(request.codenames)
        && sameInAnyOrder(parameters, request.parameters)
        && sameInAnyOrder(headers, request.headers)
        && Objects.equals(cacheLifetime, request.cacheLifetime)
        && flags.equals(request.flags);
  }

  @Override
  public int hashCode() {
    return Objects.hash(
        endpoint.label(), codenames, hashInAnyOrder(parameters), hashInAnyOrder(headers));
  }

  /** Leaves the parameters out, since logs print this and a filter may hold a visitor's input. */
  @Override
  public String toString() {
    return endpoint.method() + " " + path();
  }

  /** One line that shows how requests differ. A header may hold a secret, so it shows as a hash. */
  public String describe() {
    StringJoiner line = new StringJoiner(", ");
    line.add(this + query().replace("%5B", "[").replace("%5D", "]").replace("%2C", ","));
    headers.forEach(
        header -> line.add(header.name() + " #" + Integer.toHexString(header.hashCode())));
    if (cacheLifetime != null) {
      line.add(cacheLifetime.isZero() ? "skipCache" : "cacheFor " + cacheLifetime);
    }
    flags.stream().sorted().forEach(flag -> line.add(flag.name()));
    return line.toString();
  }

  private static boolean sameInAnyOrder(List<Pair> some, List<Pair> others) {
    return some.equals(others)
        || (some.size() == others.size()
            && some.stream().allMatch(pair -> frequency(some, pair) == frequency(others, pair)));
  }

  private static int hashInAnyOrder(List<Pair> pairs) {
    int sum = 0;
    for (Pair pair : pairs) {
      sum += pair.hashCode();
    }
    return sum;
  }

  /** Escaping cannot stop a server from reading some segments as another path. */
  private static boolean isPathSegment(String text) {
    return !text.isBlank() && !text.equals(".") && !text.equals("..") && hasWholeCharacters(text);
  }

  /** UTF-8 would turn half a surrogate pair into a question mark, and so change the value. */
  private static boolean hasWholeCharacters(String text) {
    return text.codePoints().noneMatch(point -> Character.getType(point) == Character.SURROGATE);
  }

  private static List<Pair> append(List<Pair> pairs, Pair last) {
    Pair[] all = pairs.toArray(new Pair[pairs.size() + 1]);
    all[pairs.size()] = last;
    return List.of(all);
  }

  private static List<Pair> remove(List<Pair> pairs, String name) {
    return pairs.stream().filter(pair -> !pair.name().equals(name)).toList();
  }
}
