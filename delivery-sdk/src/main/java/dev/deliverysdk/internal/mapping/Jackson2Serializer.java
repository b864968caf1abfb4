package dev.deliverysdk.internal.mapping;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializerFactory;
import com.fasterxml.jackson.databind.ser.ContainerSerializer;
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
    value.writeTo(treeOf(json, context), new Output(this, json, context));
  }

  void writeItem(Object item, JsonGenerator json, SerializerProvider context) throws IOException {
    JsonSerializer<Object> serializer = ofItems.get(item.getClass());
    if (serializer == null) {
      serializer = find(item.getClass(), context);
      ofItems.put(item.getClass(), serializer);
    }
    serializer.serialize(item, json, context);
  }

  static JsonTree treeOf(JsonGenerator json, SerializerProvider context) {
    var root = json.getOutputContext();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Object last = context.getAttribute(JsonTree.class);
    JsonTree tree = JsonTree.forDocument(root.getEntryCount(), last);
    if (tree != last) {
      context.setAttribute(JsonTree.class, tree);
    }
    return tree;
  }

  @Override
  public void serializeWithType(
      JsonWritable value, JsonGenerator json, SerializerProvider context, TypeSerializer ids)
      throws IOException {
    Object plain = value.asPlainValue();
    context
        .findValueSerializer(plain.getClass(), property)
        .serializeWithType(plain, json, context, ids);
  }

  @Override
  public boolean isEmpty(SerializerProvider context, JsonWritable value) {
    return value.isEmpty();
  }

  /** Finds what Jackson itself would use for an item in this property. */
  @SuppressWarnings("unchecked") // It is given only items of this class.
  private JsonSerializer<Object> find(Class<?> type, SerializerProvider context)
      throws JsonMappingException {
    JsonSerializer<?> serializer = null;
    TypeSerializer ids = context.findTypeSerializer(context.constructType(Object.class));
    JavaType declared =
        property instanceof BeanPropertyWriter writer && writer.getSerializationType() != null
            ? writer.getSerializationType()
            : property == null ? null : property.getType();
    if (property != null
        && property.getMember() != null
        && declared != null
        && declared.isCollectionLikeType()) {
      ids =
          BeanSerializerFactory.instance.findPropertyContentTypeSerializer(
              declared, context.getConfig(), property.getMember());
      JsonSerializer<?> ofList = context.findPrimaryPropertySerializer(declared, property);
      serializer =
          ofList instanceof ContainerSerializer<?> container
              ? container.getContentSerializer()
              : null;
    } else if (property instanceof BeanPropertyWriter single
        && declared != null
        && !declared.isJavaLangObject()) {
      ids = single.getTypeSerializer();
    }
    // A page declares its items as T, which hides their type IDs from Jackson.
    if (ids == null
        && (declared == null
            || requireNonNullElse(declared.getContentType(), declared).isJavaLangObject())) {
      ids = context.findTypeSerializer(context.constructType(type));
    }
    var found =
        Jackson2Module.applyTo(
            (JsonSerializer<Object>)
                (serializer != null
                    ? serializer
                    : context.findContentValueSerializer(type, property)));
    return ids == null ? found : new TypeWrappedSerializer(ids, found);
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
      owner.writeItem(item, json, context);
    }

    @Override
    public boolean hasModule() {
      return Jackson2Module.isIn(context);
    }

    @Override
    public int nesting() {
      return json.getOutputContext().getNestingDepth();
    }
  }
}
