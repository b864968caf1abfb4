package dev.deliverysdk.sync;

import static java.util.Objects.requireNonNull;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.internal.wire.Durations;
import dev.failsafe.RateLimiter;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a copy of the content, such as a search index, equal to what the API delivers. It exports
 * the items and then follows the Sync API. An item is stored again when it changes, and when one
 * that it links to or embeds does.
 *
 * <pre>{@code
 * ContentCopy copy = ContentCopy.builder(client, index, Checkpoint.inFile(path)).build();
 * copy.follow(Duration.ofSeconds(10));
 * }</pre>
 *
 * <p>Thread-safe: updates take turns. Only one copy at a time may use a store and its checkpoint.
 */
public final class ContentCopy {
  private static final Logger LOG = LoggerFactory.getLogger(ContentCopy.class);

  private final Update.Settings settings;

  private ContentCopy(Update.Settings settings) {
    this.settings = settings;
  }

  /** Starts a copy of all items in all languages. The client stays yours to close. */
  public static Builder builder(DeliveryClient client, ItemStore store, Checkpoint checkpoint) {
    return new Builder(requireNonNull(client), requireNonNull(store), requireNonNull(checkpoint));
  }

  /**
   * Brings the copy up to date, and returns when Sync has nothing more. After a failure or a crash,
   * the next update goes on from the checkpoint.
   *
   * @throws DeliveryException if a call fails, or the thread is interrupted
   * @throws IllegalStateException if the environment lacks a chosen language
   */
  public synchronized Progress update() {
    return new Update(settings).run();
  }

  /**
   * Updates again and again, with this pause in between, until the thread is interrupted or the
   * client is closed. An update that fails is logged.
   */
  public void follow(Duration pause) {
    Durations.positive("pause", pause);
    while (!Thread.currentThread().isInterrupted()) {
      try {
        update();
      } catch (RuntimeException e) {
        if (e instanceof DeliveryException call
            && call.stopReason().equals(Optional.of(StopReason.CLOSED))) {
          return;
        }
        if (!Thread.currentThread().isInterrupted()) {
          LOG.warn("The copy of the content is behind. The next update is in {}.", pause, e);
        }
      }
      Source.sleep(pause);
    }
  }

  /**
   * What one update has done so far.
   *
   * @param exporting the language that is being exported; empty while the copy follows Sync
   * @param stored how many entries went to {@link ItemStore#put}
   * @param removed how many keys went to {@link ItemStore#remove}
   */
  public record Progress(Optional<String> exporting, long stored, long removed) {}

  /**
   * Sets up a copy. A bad setting throws {@link IllegalArgumentException}. If a copy starts with
   * other languages, types, depth or export interval than before, it exports again.
   */
  public static final class Builder {
    private final DeliveryClient client;
    private final ItemStore store;
    private final Checkpoint checkpoint;
    private SortedSet<String> languages = new TreeSet<>();
    private SortedSet<String> types = new TreeSet<>();
    private int depth = 1;
    private int requestsPerSecond = 10;
    private Duration exportInterval = Duration.ofDays(1);
    private Consumer<Progress> listener = progress -> {};

    private Builder(DeliveryClient client, ItemStore store, Checkpoint checkpoint) {
      this.client = client;
      this.store = store;
      this.checkpoint = checkpoint;
    }

    /** Copies only these languages. An item is stored once for each that it is translated to. */
    public Builder languages(String... codenames) {
      languages = codenames("languages", codenames);
      return this;
    }

    /** Copies only items of these content types. What they link to may be of any type. */
    public Builder types(String... codenames) {
      types = codenames("types", codenames);
      return this;
    }

    /**
     * Each item comes with its linked and embedded items this many links away. The default is 1.
     */
    public Builder depth(int depth) {
      this.depth = atLeast(0, "depth", depth);
      return this;
    }

    /** The default, 10, leaves a site 70% of the API's 2,000 requests a minute. */
    public Builder requestsPerSecond(int count) {
      requestsPerSecond = atLeast(1, "requestsPerSecond", count);
      return this;
    }

    /** How often to export again, since Sync reports no assets. The default is one day. */
    public Builder exportEvery(Duration interval) {
      exportInterval = Durations.positive("exportEvery", interval);
      return this;
    }

    /** Hears the progress each time the checkpoint is saved, on the thread that updates. */
    public Builder onProgress(Consumer<Progress> listener) {
      this.listener = requireNonNull(listener);
      return this;
    }

    /** Makes the copy, which does nothing until it is told to update or follow. */
    public ContentCopy build() {
      RateLimiter<?> pace =
          RateLimiter.smoothBuilder(requestsPerSecond, Duration.ofSeconds(1)).build();
      Source source = new Source(client, pace, types, depth);
      return new ContentCopy(
          new Update.Settings(source, store, checkpoint, languages, exportInterval, listener));
    }

    private static SortedSet<String> codenames(String setting, String... codenames) {
      if (codenames.length == 0 || List.of(codenames).stream().anyMatch(String::isBlank)) {
        throw new IllegalArgumentException(
            setting + " needs one or more codenames, none of them blank.");
      }
      return new TreeSet<>(List.of(codenames).stream().map(String::strip).toList());
    }

    private static int atLeast(int least, String setting, int value) {
      if (value < least) {
        throw new IllegalArgumentException(
            setting + " must be at least " + least + ", not " + value + ".");
      }
      return value;
    }
  }
}
