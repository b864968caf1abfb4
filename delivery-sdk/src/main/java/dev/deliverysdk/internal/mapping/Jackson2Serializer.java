package dev.deliverysdk.internal.mapping;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializationConfig;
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
  private final @Nullable BeanProperty property;

  Jackson2Serializer() {
    this(null);
  }

  Jackson2Serializer(@Nullable BeanProperty property) {
    this.property = property;
  }

  @Override
  public JsonSerializer<?> createContextual(
      SerializerProvider context, @Nullable BeanProperty holder) {
    return new Jackson2Serializer(holder);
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
    Object plain = value.withTypeId();
    context
        .findValueSerializer(plain.getClass(), property)
        .serializeWithType(plain, json, context, ids);
  }

  @Override
  public boolean isEmpty(SerializerProvider context, JsonWritable value) {
    return value.isEmpty();
  }

  /** Finds what Jackson itself would use for an item in this property. */
  private JsonSerializer<Object> find(Class<?> type, SerializerProvider context)
      throws JsonMappingException {
    JsonSerializer<Object> serializer = null;
    BeanSerializerFactory factory = BeanSerializerFactory.instance;
    SerializationConfig config = context.getConfig();
    TypeSerializer ids;
    if (property == null || property.getMember() == null) {
      ids = context.findTypeSerializer(context.constructType(type));
    } else if (property.getType().hasContentType()) {
      AnnotatedMember list = property.getMember();
      ids = factory.findPropertyContentTypeSerializer(property.getType(), config, list);
      serializer =
          context.serializerInstance(
              list, context.getAnnotationIntrospector().findContentSerializer(list));
      // A page declares its items as T, which hides their type IDs from Jackson.
      if (ids == null && property.getType().getContentType().isJavaLangObject()) {
        ids = context.findTypeSerializer(context.constructType(type));
      }
    } else {
      ids = factory.findPropertyTypeSerializer(property.getType(), config, property.getMember());
    }
    serializer = serializer != null ? serializer : context.findValueSerializer(type);
    @SuppressWarnings("unchecked") // It still writes the same class.
    var inContext =
        Jackson2Module.applyTo(
            (JsonSerializer<Object>)
                context.handleSecondaryContextualization(serializer, property));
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
