package dev.deliverysdk.richtext;

import dev.deliverysdk.content.RichText;
import dev.deliverysdk.content.RichTextJsonForm;
import dev.deliverysdk.internal.mapping.RichTextJson;

/** Keeps the provider, which a service loader needs to be public, out of the API. */
final class PortableTextJson {
  private PortableTextJson() {}

  /** Makes rich text go out as Portable Text. */
  public static final class Provider implements RichTextJsonForm {
    public Provider() {}

    @Override
    public Object of(RichText text) {
      return new RichTextJson(text, RichTextDocument.parse(text).portableText());
    }
  }
}
