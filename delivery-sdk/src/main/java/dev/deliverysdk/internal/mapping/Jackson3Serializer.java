package dev.deliverysdk.internal.mapping;

import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;

/** Connects {@link JsonTree} to an application's mapper of Jackson 3. */
final class Jackson3Serializer extends ValueSerializer<JsonWritable> {
  @Override
  public void serialize(JsonWritable value, JsonGenerator json, SerializationContext context) {
    JsonTree tree = (JsonTree) context.getAttribute(JsonTree.class);
    if (tree == null) {
      tree = new JsonTree();
      context.setAttribute(JsonTree.class, tree);
    }
    value.writeTo(tree, new Output(json, context));
  }

  @Override
  public boolean isEmpty(SerializationContext context, JsonWritable value) {
    return value.isEmpty();
  }

  private record Output(JsonGenerator json, SerializationContext context)
      implements JsonTree.Output<RuntimeException> {
    @Override
    public void startArray() {
      json.writeStartArray();
    }

    @Override
    public void endArray() {
      json.writeEndArray();
    }

    @Override
    public void value(Object value) {
      context.writeValue(json, value);
    }

    @Override
    public int nesting() {
      return json.streamWriteContext().getNestingDepth();
    }
  }
}
