package dev.deliverysdk.internal.mapping;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.jsontype.TypeSerializer;
import tools.jackson.databind.ser.BeanPropertyWriter;
import tools.jackson.databind.ser.impl.TypeWrappedSerializer;
import tools.jackson.databind.ser.std.StdContainerSerializer;

/** The twin of {@link Jackson2Serializer}, for Jackson 3, which shares no class with Jackson 2. */
final class Jackson3Serializer extends ValueSerializer<JsonWritable> {
  private final Map<Class<?>, ValueSerializer<Object>> ofItems = new ConcurrentHashMap<>();
  private final @Nullable BeanProperty property;

  Jackson3Serializer() {
    this(null);
  }

  Jackson3Serializer(@Nullable BeanProperty property) {
    this.property = property;
  }

  @Override
  public ValueSerializer<?> createContextual(
      SerializationContext context, @Nullable BeanProperty holder) {
    return new Jackson3Serializer(holder);
  }

  @Override
  public void serialize(JsonWritable value, JsonGenerator json, SerializationContext context) {
    value.writeTo(treeOf(json, context), new Output(this, json, context));
  }

  void writeItem(Object item, JsonGenerator json, SerializationContext context) {
    ofItems
        .computeIfAbsent(item.getClass(), type -> find(type, context))
        .serialize(item, json, context);
  }

  static JsonTree treeOf(JsonGenerator json, SerializationContext context) {
    var root = json.streamWriteContext();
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
      JsonWritable value, JsonGenerator json, SerializationContext context, TypeSerializer ids) {
    Object plain = value.asPlainValue();
    context
        .findContentValueSerializer(plain.getClass(), property)
        .serializeWithType(plain, json, context, ids);
  }

  @Override
  public boolean isEmpty(SerializationContext context, JsonWritable value) {
    return value.isEmpty();
  }

  @SuppressWarnings("unchecked") // It is given only items of this class.
  private ValueSerializer<Object> find(Class<?> type, SerializationContext context) {
    ValueSerializer<?> serializer = null;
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
          context
              .getConfig()
              .getTypeResolverProvider()
              .findPropertyContentTypeSerializer(context, property.getMember(), declared);
      ValueSerializer<?> ofList = context.findPrimaryPropertySerializer(declared, property);
      serializer =
          ofList instanceof StdContainerSerializer<?> container
              ? container.getContentSerializer()
              : null;
    } else if (property instanceof BeanPropertyWriter single
        && declared != null
        && !declared.isJavaLangObject()) {
      ids = single.getTypeSerializer();
    }
    if (ids == null
        && (declared == null
            || requireNonNullElse(declared.getContentType(), declared).isJavaLangObject())) {
      ids = context.findTypeSerializer(context.constructType(type));
    }
    var found =
        Jackson3Module.applyTo(
            (ValueSerializer<Object>)
                (serializer != null
                    ? serializer
                    : context.findContentValueSerializer(type, property)));
    return ids == null ? found : new TypeWrappedSerializer(ids, found);
  }

  private record Output(Jackson3Serializer owner, JsonGenerator json, SerializationContext context)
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
    public void item(Object item) {
      owner.writeItem(item, json, context);
    }

    @Override
    public boolean hasModule() {
      return Jackson3Module.isIn(context);
    }

    @Override
    public int nesting() {
      return json.streamWriteContext().getNestingDepth();
    }
  }
}
