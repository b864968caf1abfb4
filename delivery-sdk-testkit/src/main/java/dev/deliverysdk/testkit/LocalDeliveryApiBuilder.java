package dev.deliverysdk.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sets up a {@link LocalDeliveryApi}. Content from all sources adds up. Not thread-safe; it can
 * start any number of independent servers. A bad setting throws {@link IllegalArgumentException}.
 */
public final class LocalDeliveryApiBuilder {
  private final List<Consumer<Seed>> sources = new ArrayList<>();
  private String environmentId = "11111111-2222-3333-4444-555555555555";
  private @Nullable String secureKey;
  private @Nullable String previewKey;
  private @Nullable String defaultLanguage;
  private @Nullable Duration cdnRefreshTime;
  private boolean linkedItemsFallBack;
  private int port;
  private int pageSize = 100;
  private int requestsKept = 1000;

  LocalDeliveryApiBuilder() {}

  /**
   * Adds a folder, with its subfolders, or one file. A file that is named {@code .json} or starts
   * with a brace is a response of the API. Any other file, and everything under {@code assets/}, is
   * served as an asset. Hidden files are skipped.
   */
  public LocalDeliveryApiBuilder content(Path folderOrFile) {
    requireNonNull(folderOrFile);
    return add(seed -> seed.addFiles(folderOrFile.toString(), SourceFiles.in(folderOrFile)));
  }

  /** Like {@link #content}, from the calling thread's class path. Jars and nested jars work. */
  public LocalDeliveryApiBuilder classpathContent(String folderOrFile) {
    ClassLoader loader =
        requireNonNullElse(
            Thread.currentThread().getContextClassLoader(), getClass().getClassLoader());
    return add(
        seed ->
            seed.addFiles(
                "classpath:" + folderOrFile, SourceFiles.onClassPath(loader, folderOrFile)));
  }

  /** Adds one response of the API: an item, a listing, types, taxonomies or languages. */
  public LocalDeliveryApiBuilder json(String response) {
    String name = "JSON text (source " + (sources.size() + 1) + ")";
    return add(seed -> seed.addJson(name, response.getBytes(UTF_8)));
  }

  /**
   * Adds items. Each replaces a variant of the same codename and language from any other source.
   */
  public LocalDeliveryApiBuilder items(TestItem... items) {
    return items(List.of(items));
  }

  /** Adds items, as {@link #items(TestItem...)} does. */
  public LocalDeliveryApiBuilder items(Collection<TestItem> items) {
    List<TestItem> copy = List.copyOf(items);
    return add(seed -> copy.forEach(seed::addItem));
  }

  /** Adds an asset file. Asset URLs in the content that end in its name then point at it. */
  public LocalDeliveryApiBuilder asset(String name, byte[] content) {
    byte[] copy = content.clone();
    return add(seed -> seed.files.put(name, copy));
  }

  /**
   * Sets the default language, which items that name none are in. Otherwise it is the given
   * language whose ID is all zeros, or {@code default} if an item has it, or the language of most
   * saved items. With no saved items, it is {@code default} unless all items name a language.
   */
  public LocalDeliveryApiBuilder defaultLanguage(String language) {
    defaultLanguage = requireText("default language", language);
    return this;
  }

  /** Adds a language and its fallback. Other languages fall back to the default one. */
  public LocalDeliveryApiBuilder language(String language, String fallback) {
    String from = requireText("language", language);
    String to = requireText("fallback language", fallback);
    return add(seed -> seed.fallbacks.put(from, to));
  }

  /** Lets linked items follow language fallbacks, as the vendor does for projects that ask. */
  public LocalDeliveryApiBuilder linkedItemsFallBack() {
    linkedItemsFallBack = true;
    return this;
  }

  /** Sets the environment's GUID. The default is {@code 11111111-2222-3333-4444-555555555555}. */
  public LocalDeliveryApiBuilder environmentId(String id) {
    if (!id.strip().matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) {
      throw new IllegalArgumentException(
          "The environment ID must be a GUID, such as " + environmentId);
    }
    environmentId = id.strip().toLowerCase(Locale.ROOT);
    return this;
  }

  /** Turns secure access on: published content needs this key. */
  public LocalDeliveryApiBuilder secureApiKey(String key) {
    secureKey = requireText("secure key", key);
    return this;
  }

  /**
   * Turns preview on, for requests with this key. If it is the secure key too, it has both
   * permissions, and gets preview content from {@link LocalDeliveryApi#previewBaseUrl} only.
   */
  public LocalDeliveryApiBuilder previewApiKey(String key) {
    previewKey = requireText("preview key", key);
    return this;
  }

  /**
   * Puts a CDN in front of the API. It answers a repeated request with {@code X-Cache: HIT}, which
   * doesn't count towards the rate limits. Once the content has changed, it serves its old copy one
   * more time with {@code X-Stale-Content: 1}, unless the request waits for new content.
   */
  public LocalDeliveryApiBuilder cdn() {
    return cdn(Duration.ZERO);
  }

  /** Like {@link #cdn()}, but an old copy is served for this long after it is first asked for. */
  public LocalDeliveryApiBuilder cdn(Duration refreshTime) {
    cdnRefreshTime = Fault.requireNotNegative(refreshTime);
    return this;
  }

  /** Sets the port on 127.0.0.1. The default, 0, picks a free one. */
  public LocalDeliveryApiBuilder port(int port) {
    this.port = requireRange("port", port, 0, 65_535);
    return this;
  }

  /** Sets the size of a page of the feed, used-in and sync. The default is 100. */
  public LocalDeliveryApiBuilder pageSize(int size) {
    pageSize = requireRange("page size", size, 1, ItemGraph.MAX_ITEMS);
    return this;
  }

  /** Sets how many requests {@link LocalDeliveryApi#requests} holds. The default is 1,000. */
  public LocalDeliveryApiBuilder requestsKept(int count) {
    requestsKept = requireRange("number of requests kept", count, 0, Integer.MAX_VALUE);
    return this;
  }

  /**
   * Reads the content and starts listening.
   *
   * @throws IllegalArgumentException naming each file that can't be used, with the reason
   * @throws IllegalStateException if the port is taken
   */
  public LocalDeliveryApi start() {
    Seed seed = new Seed();
    sources.forEach(source -> source.accept(seed));
    seed.finish(defaultLanguage);
    Settings settings =
        new Settings(environmentId, secureKey, previewKey, pageSize, linkedItemsFallBack);
    Cdn cdn = cdnRefreshTime == null ? null : new Cdn(cdnRefreshTime);
    return new LocalDeliveryApi(settings, seed, cdn, port, requestsKept);
  }

  private LocalDeliveryApiBuilder add(Consumer<Seed> source) {
    sources.add(source);
    return this;
  }

  private static String requireText(String what, String text) {
    if (text.isBlank()) {
      throw new IllegalArgumentException("The " + what + " is blank");
    }
    return text.strip();
  }

  private static int requireRange(String what, int value, int least, int most) {
    if (value < least || value > most) {
      throw new IllegalArgumentException(
          "The " + what + " must be from " + least + " to " + most + ", not " + value);
    }
    return value;
  }
}
