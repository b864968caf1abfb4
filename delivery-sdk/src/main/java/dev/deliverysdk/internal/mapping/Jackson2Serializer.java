package dev.deliverysdk.internal.mapping;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import java.io.IOException;

/** Connects {@link JsonTree} to an application's mapper of Jackson 2. */
final class Jackson2Serializer extends JsonSerializer<JsonWritable> {
  @Override
  public void serialize(JsonWritable value, JsonGenerator json, SerializerProvider context)
      throws IOException {
    JsonTree tree = (JsonTree) context.getAttribute(JsonTree.class);
    if (tree == null) {
      tree = new JsonTree();
      context.setAttribute(JsonTree.class, tree);
    }
    value.writeTo(tree, new Output(json, context));
  }

  @Override
  public boolean isEmpty(SerializerProvider context, JsonWritable value) {
    return value.isEmpty();
  }

  private record Output(JsonGenerator json, SerializerProvider context)
      implements JsonTree.Output<IOException> {
    @Override
    public void startArray() throws IOException {
      json.writeStartArray();
    }

    @Override
    public void endArray() throws IOException {
      json.writeEndArray();
    }

    @Override
    public void value(Object value) throws IOException {
      context.defaultSerializeValue(value, json);
    }

    @Override
    public int nesting() {
      return json.getOutputContext().getNestingDepth();
    }
  }
}
