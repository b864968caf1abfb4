package dev.deliverysdk.richtext;

import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.richtext.Hooks.ItemHook;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The items whose hooks are running, outermost first, and what the whole page has cost so far.
 *
 * <p>Ten items that each embed the next ten times make a billion copies of the last, with no cycle.
 * So items are repeated only within a budget. An item's first appearance is always allowed, as the
 * size of the response bounds those.
 */
final class RenderScope {
  private static final int MAX_DEPTH = 32;
  private static final int MAX_EMBEDS = 10_000;
  private static final int MAX_CHARACTERS = 5_000_000;

  /** Lets a hook render through any renderer, as a template does, and still be followed. */
  private static final ThreadLocal<@Nullable RenderScope> CURRENT = new ThreadLocal<>();

  private final List<Variant> path;
  private final Page page;

  private record Variant(String codename, String language) {
    Variant(ItemSystem item) {
      this(item.codename(), item.language());
    }
  }

  /** Thread-safe, since a hook may render in parallel. */
  private static final class Page {
    final Set<Variant> shown = ConcurrentHashMap.newKeySet();
    final AtomicLong embeds = new AtomicLong();
    final AtomicLong characters = new AtomicLong();
    final HeadingIds headingIds = new HeadingIds();
    final IdentityHashMap<Function<?, ?>, Map<?, ?>> results = new IdentityHashMap<>(4);
  }

  private RenderScope(List<Variant> path, Page page) {
    this.path = path;
    this.page = page;
  }

  /** That of the hook which is running on this thread, or else that of a new page. */
  static RenderScope current() {
    RenderScope current = CURRENT.get();
    return current != null ? current : new RenderScope(List.of(), new Page());
  }

  HeadingIds headingIds() {
    return page.headingIds;
  }

  /** Counts markup that is about to be parsed, which takes time even if little comes of it. */
  void charge(String markup) {
    page.characters.addAndGet(markup.length());
  }

  /** Why the item cannot be embedded here, or null if it can. */
  @Nullable String refusal(ItemSystem item) {
    Variant variant = new Variant(item);
    if (path.contains(variant)) {
      return "it is embedded in itself.";
    }
    if (path.size() >= MAX_DEPTH) {
      return "items are nested more than " + MAX_DEPTH + " deep.";
    }
    boolean spent = page.embeds.get() >= MAX_EMBEDS || page.characters.get() >= MAX_CHARACTERS;
    return spent && page.shown.contains(variant)
        ? "it is repeated on a page that is past "
            + MAX_EMBEDS
            + " embedded items or "
            + MAX_CHARACTERS
            + " characters."
        : null;
  }

  /** Runs the item's hook one level down. */
  <T> String embed(ContentItem item, ItemHook<T> hook, RichTextRenderer renderer) {
    Variant variant = new Variant(item.system());
    page.shown.add(variant);
    page.embeds.incrementAndGet();
    RenderScope inner =
        new RenderScope(Stream.concat(path.stream(), Stream.of(variant)).toList(), page);
    long before = page.characters.get();
    String html =
        inner.run(() -> hook.html().apply(once(hook.toModel(), item), renderer.within(inner)));
    // The result includes that of inner hooks, which is not to count twice.
    page.characters.accumulateAndGet(before + html.length(), Math::max);
    return html;
  }

  private String run(Supplier<@Nullable String> hook) {
    RenderScope outer = CURRENT.get();
    CURRENT.set(this);
    try {
      return Objects.requireNonNullElse(hook.get(), "");
    } finally {
      if (outer == null) {
        CURRENT.remove();
      } else {
        CURRENT.set(outer);
      }
    }
  }

  /**
   * Applies a function once per page, however often an item is repeated. Mapping an item also maps
   * all that it links to, and fetching one costs a request.
   */
  @SuppressWarnings("unchecked") // Each result is stored under the function that made it.
  <A, R> R once(Function<A, R> function, A argument) {
    synchronized (page) {
      Map<A, R> results =
          (Map<A, R>) page.results.computeIfAbsent(function, unused -> new IdentityHashMap<>());
      return results.computeIfAbsent(argument, function);
    }
  }
}
