package dev.deliverysdk.internal.mapping;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.ser.BeanSerializerFactory;
import com.fasterxml.jackson.databind.ser.ContextualSerializer;
import com.fasterxml.jackson.databind.ser.impl.TypeWrappedSerializer;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Connects {@link JsonTree} to an application's mapper of Jackson 2. */
final class Jackson2Serializer extends JsonSerializer<JsonWritable>
    implements ContextualSerializer {
  private final Map<Class<?>, JsonSerializer<Object>> ofItems = new ConcurrentHashMap<>();

  /** The property that holds the value, whose annotations apply to the items. */
  private @Nullable BeanProperty property;

  @Override
  public JsonSerializer<?> createContextual(
      SerializerProvider context, @Nullable BeanProperty holder) {
    Jackson2Serializer serializer = new Jackson2Serializer();
    serializer.property = holder;
    return serializer;
  }

  @Override
  public void serialize(JsonWritable value, JsonGenerator json, SerializerProvider context)
      throws IOException {
    JsonTree tree = (JsonTree) context.getAttribute(JsonTree.class);
    if (tree == null) {
      tree = new JsonTree();
      context.setAttribute(JsonTree.class, tree);
    }
    value.writeTo(tree, new Output(this, json, context));
  }

  @Override
  public void serializeWithType(
      JsonWritable value, JsonGenerator json, SerializerProvider context, TypeSerializer ids)
      throws IOException {
    context.reportMappingProblem(JsonWritable.NO_TYPE_IDS);
  }

  @Override
  public boolean isEmpty(SerializerProvider context, JsonWritable value) {
    return value.isEmpty();
  }

  /** Finds what Jackson's own serializer of lists would use for an entry. */
  private JsonSerializer<Object> find(Class<?> type, SerializerProvider context)
      throws JsonMappingException {
    JsonSerializer<Object> serializer = null;
    TypeSerializer ids = context.findTypeSerializer(context.constructType(type));
    if (property != null && property.getType().isCollectionLikeType()) {
      AnnotatedMember list = property.getMember();
      serializer =
          context.serializerInstance(
              list, context.getAnnotationIntrospector().findContentSerializer(list));
      ids =
          BeanSerializerFactory.instance.findPropertyContentTypeSerializer(
              property.getType(), context.getConfig(), list);
    }
    serializer = serializer != null ? serializer : context.findValueSerializer(type);
    @SuppressWarnings("unchecked") // It still writes the same class.
    var inContext =
        (JsonSerializer<Object>) context.handleSecondaryContextualization(serializer, property);
    return ids == null ? inContext : new TypeWrappedSerializer(ids, inContext);
  }

  private record Output(Jackson2Serializer owner, JsonGenerator json, SerializerProvider context)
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
    public void item(Object item) throws IOException {
      JsonSerializer<Object> serializer = owner.ofItems.get(item.getClass());
      if (serializer == null) {
        serializer = owner.find(item.getClass(), context);
        owner.ofItems.put(item.getClass(), serializer);
      }
      serializer.serialize(item, json, context);
    }

    @Override
    public int nesting() {
      return json.getOutputContext().getNestingDepth();
    }
  }
}
