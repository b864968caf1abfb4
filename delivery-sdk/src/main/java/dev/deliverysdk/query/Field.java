package dev.deliverysdk.query;

import dev.deliverysdk.internal.wire.Pair;
import java.time.Instant;

/**
 * An element or system property to filter or sort by. Each kind of field has only the operators
 * that the API allows on it. Fields are immutable, so they can be kept in constants.
 *
 * <p>A value that the API cannot express, such as an empty string or a comma in a list, throws
 * {@link IllegalArgumentException}.
 */
@SuppressWarnings("ClassInitializationDeadlock") // Only this class creates its subclasses.
public sealed class Field permits ScalarField, ListField {
  /** The item's ID. */
  public static final ScalarField<String> ID = new ScalarField<>("system.id");

  /** The item's name in the CMS. */
  public static final ScalarField<String> NAME = new ScalarField<>("system.name");

  /** The item's codename. */
  public static final ScalarField<String> CODENAME = new ScalarField<>("system.codename");

  /** The codename of the language delivered, after fallbacks. */
  public static final ScalarField<String> LANGUAGE = new ScalarField<>("system.language");

  /** The codename of the content type. */
  public static final ScalarField<String> TYPE = new ScalarField<>("system.type");

  /** The codename of the collection. */
  public static final ScalarField<String> COLLECTION = new ScalarField<>("system.collection");

  /** The codename of the workflow. */
  public static final ScalarField<String> WORKFLOW = new ScalarField<>("system.workflow");

  /** The codename of the workflow step. */
  public static final ScalarField<String> WORKFLOW_STEP = new ScalarField<>("system.workflow_step");

  /**
   * When the content last changed. The API cannot compare fractions of a second, so {@code gte} and
   * {@code lt} are exact for whole seconds, and other bounds may also let in items from the bound's
   * own second. None misses an item.
   */
  public static final ScalarField<Instant> LAST_MODIFIED = new LastModifiedField();

  final String property;

  Field(String property) {
    this.property = property;
  }

  /** A text element. Comparisons are of the whole value, and mind case. */
  public static ScalarField<String> text(String codename) {
    return new ScalarField<>(element(codename));
  }

  /** A URL slug element. */
  public static ScalarField<String> urlSlug(String codename) {
    return text(codename);
  }

  /** A rich text element, compared as its markup. */
  public static ScalarField<String> richText(String codename) {
    return new RichTextField(element(codename));
  }

  /** A number element. */
  public static ScalarField<Number> number(String codename) {
    return new NumberField(element(codename));
  }

  /** A date and time element. */
  public static ScalarField<Instant> dateTime(String codename) {
    return new DateTimeField(element(codename));
  }

  /** A taxonomy element, matched by term codenames. */
  public static ListField taxonomy(String codename) {
    return new ListField(element(codename));
  }

  /** A multiple choice element, matched by option codenames. */
  public static ListField multipleChoice(String codename) {
    return new ListField(element(codename));
  }

  /** A linked items or subpages element, matched by item codenames. */
  public static ListField linkedItems(String codename) {
    return new ListField(element(codename));
  }

  /** An asset element, which can only be tested for being empty. */
  public static Field asset(String codename) {
    return new Field(element(codename));
  }

  /** A custom element. */
  public static CustomField custom(String codename) {
    return new CustomField(element(codename));
  }

  /** The field has no value. */
  public Filter isEmpty() {
    return filter("[empty]", "");
  }

  /** The field has a value. */
  public Filter isNotEmpty() {
    return filter("[nempty]", "");
  }

  @Override
  public final String toString() {
    return property;
  }

  final Filter filter(String operator, String value) {
    return new Filter(new Pair(property + operator, value));
  }

  private static String element(String codename) {
    return "elements." + Values.elementCodename(codename);
  }
}
