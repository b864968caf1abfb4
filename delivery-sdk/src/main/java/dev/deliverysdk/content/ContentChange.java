package dev.deliverysdk.content;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.deliverysdk.internal.wire.StoredRecord;
import java.io.Serializable;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * News that one object in the CMS changed, from a Sync delta or a webhook notification. It names
 * only that object, not those that depend on it. After a rename it has the new codename, so match
 * by {@link #id()} too. An immutable value.
 *
 * <p>The static methods make a plain change from a codename, for tests and manual invalidation.
 */
@JsonPropertyOrder("kind")
public sealed interface ContentChange extends Serializable {
  /** The kind of object, as JSON names it: {@code item}, {@code type} and so on. */
  @JsonProperty
  default String kind() {
    return getClass().getSimpleName().toLowerCase(Locale.ROOT);
  }

  /** What happened to the object. */
  Event event();

  /** The object's ID, which survives a rename. Empty if it is not known. */
  @JsonProperty
  String id();

  /** The object's name in the CMS. */
  @JsonProperty
  String name();

  /** The object's codename. */
  @JsonProperty
  String codename();

  /** Whether the object is gone: deleted, unpublished or, for a language, deactivated. */
  default boolean isRemoval() {
    return event().action().equals("deleted") || event().action().equals("unpublished");
  }

  /**
   * What to purge from a CDN: these share a tag with each published response that this change
   * outdates. They are safe in a header. A change to a draft outdates none, and has no tags.
   */
  default Set<String> tags() {
    return ChangeTags.of(this);
  }

  /** A change to an item whose ID, language and type are not known, and so are empty. */
  static Item item(String codename) {
    return item("", codename, "", "");
  }

  /** A change to one language variant of an item. */
  static Item item(String id, String codename, String language, String type) {
    Optional<String> none = Optional.empty();
    return new Item(
        Event.CHANGED,
        new ItemSystem(
            id, codename, codename, language, type, "default", Instant.EPOCH, none, none));
  }

  /** A change to a content type. */
  static Type type(String codename) {
    return new Type(Event.CHANGED, "", codename, codename);
  }

  /** A change to a taxonomy group. */
  static Taxonomy taxonomy(String codename) {
    return new Taxonomy(Event.CHANGED, "", codename, codename);
  }

  /** A change to a language. */
  static Language language(String codename) {
    return new Language(Event.CHANGED, "", codename, codename);
  }

  /** A change to an asset. */
  static Asset asset(String codename) {
    return new Asset(Event.CHANGED, "", codename, codename);
  }

  /**
   * What happened, when and where.
   *
   * @param action the API's own word, as it may add more: {@code changed} or {@code deleted} from
   *     Sync, and from a webhook also {@code published}, {@code term_created} and the like
   * @param timestamp when the change reached the API or, from a webhook, the object's last change
   * @param environmentId given by webhooks only
   * @param deliverySlot {@code published} or {@code preview}; given by webhooks only
   * @param actionContext a webhook's {@code action_context}, such as the {@code
   *     previous_workflow_step} of a {@code workflow_step_changed}; otherwise empty
   */
  record Event(
      String action,
      Instant timestamp,
      Optional<String> environmentId,
      Optional<String> deliverySlot,
      Map<String, String> actionContext)
      implements Serializable {
    private static final long serialVersionUID = 1L;

    /** A change at no particular time. */
    public static final Event CHANGED = of("changed", Instant.EPOCH);

    /** A deletion at no particular time. */
    public static final Event DELETED = of("deleted", Instant.EPOCH);

    /** Copies the context. */
    public Event {
      actionContext = Map.copyOf(actionContext);
    }

    /** An event with no context. */
    public Event(
        String action,
        Instant timestamp,
        Optional<String> environmentId,
        Optional<String> deliverySlot) {
      this(action, timestamp, environmentId, deliverySlot, Map.of());
    }

    /** An event that names no environment or slot. */
    public static Event of(String action, Instant timestamp) {
      return new Event(action, timestamp, Optional.empty(), Optional.empty());
    }

    private Object writeReplace() {
      return StoredRecord.of(this);
    }
  }

  /** A change to one language variant of a content item. */
  record Item(Event event, ItemSystem system) implements ContentChange {
    private static final long serialVersionUID = 1L;

    @Override
    public String id() {
      return system.id();
    }

    @Override
    public String name() {
      return system.name();
    }

    @Override
    public String codename() {
      return system.codename();
    }
  }

  /** A change to a content type, or to a snippet that it uses. */
  record Type(Event event, String id, String name, String codename) implements ContentChange {
    private static final long serialVersionUID = 1L;
  }

  /** A change to a taxonomy group or to any of its terms. It names the group. */
  record Taxonomy(Event event, String id, String name, String codename) implements ContentChange {
    private static final long serialVersionUID = 1L;
  }

  /** A change to a language. */
  record Language(Event event, String id, String name, String codename) implements ContentChange {
    private static final long serialVersionUID = 1L;
  }

  /** A change to an asset. Only webhooks report these. */
  record Asset(Event event, String id, String name, String codename) implements ContentChange {
    private static final long serialVersionUID = 1L;
  }

  /**
   * A change to a kind of object that is newer than this SDK. What the API left out is empty.
   *
   * @param objectType a notification's {@code object_type}, or the name of a delta's array
   */
  record Unknown(Event event, String objectType, String id, String name, String codename)
      implements ContentChange {
    private static final long serialVersionUID = 1L;
  }
}
