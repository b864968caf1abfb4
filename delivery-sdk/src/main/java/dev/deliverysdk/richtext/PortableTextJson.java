package dev.deliverysdk.richtext;

import dev.deliverysdk.content.RichText;
import dev.deliverysdk.internal.mapping.RichTextJson;
import dev.deliverysdk.internal.wire.JsonForm;

/** Keeps the provider, which a service loader needs to be public, out of the API. */
final class PortableTextJson {
  private PortableTextJson() {}

  /** Makes rich text go out as Portable Text. */
  public static final class Provider implements JsonForm {
    public Provider() {}

    @Override
    public Object of(Object richText) {
      RichText text = (RichText) richText;
      return new RichTextJson(text, RichTextDocument.parse(text).portableText());
    }
  }
}
