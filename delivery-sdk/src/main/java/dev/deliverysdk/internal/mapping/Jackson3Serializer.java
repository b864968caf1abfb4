package dev.deliverysdk.internal.mapping;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.jsontype.TypeSerializer;
import tools.jackson.databind.ser.impl.TypeWrappedSerializer;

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
    JsonTree tree = (JsonTree) context.getAttribute(JsonTree.class);
    if (tree == null) {
      tree = new JsonTree();
      context.setAttribute(JsonTree.class, tree);
    }
    value.writeTo(tree, new Output(this, json, context));
  }

  @Override
  public void serializeWithType(
      JsonWritable value, JsonGenerator json, SerializationContext context, TypeSerializer ids) {
    Object plain = value.withTypeId();
    context
        .findContentValueSerializer(plain.getClass(), property)
        .serializeWithType(plain, json, context, ids);
  }

  @Override
  public boolean isEmpty(SerializationContext context, JsonWritable value) {
    return value.isEmpty();
  }

  private ValueSerializer<Object> find(Class<?> type, SerializationContext context) {
    ValueSerializer<Object> serializer = null;
    SerializationConfig config = context.getConfig();
    TypeSerializer ids;
    if (property == null || property.getMember() == null) {
      ids = context.findTypeSerializer(context.constructType(type));
    } else if (property.getType().hasContentType()) {
      AnnotatedMember list = property.getMember();
      ids =
          config
              .getTypeResolverProvider()
              .findPropertyContentTypeSerializer(context, list, property.getType());
      serializer =
          context.serializerInstance(
              list, context.getAnnotationIntrospector().findContentSerializer(config, list));
      if (ids == null && property.getType().getContentType().isJavaLangObject()) {
        ids = context.findTypeSerializer(context.constructType(type));
      }
    } else {
      ids = context.findPropertyTypeSerializer(property.getType(), property.getMember());
    }
    serializer = serializer != null ? serializer : context.findValueSerializer(type);
    serializer =
        Jackson3Module.applyTo(context.handleSecondaryContextualization(serializer, property));
    return ids == null ? serializer : new TypeWrappedSerializer(ids, serializer);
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
      owner
          .ofItems
          .computeIfAbsent(item.getClass(), type -> owner.find(type, context))
          .serialize(item, json, context);
    }

    @Override
    public int nesting() {
      return json.streamWriteContext().getNestingDepth();
    }
  }
}
