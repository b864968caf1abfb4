package dev.deliverysdk.internal.mapping;

import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializer;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.ser.ContainerSerializer;
import com.fasterxml.jackson.databind.ser.std.BeanSerializerBase;
import com.fasterxml.jackson.databind.ser.std.NullSerializer;
import com.fasterxml.jackson.databind.ser.std.ReferenceTypeSerializer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * Leads the links that Jackson 2 would write by itself to {@link JsonTree}. Those are single links,
 * lists that a getter has made, and lists that it writes by their declared type, as it does when
 * the entries have type IDs. Any other value is written as it was.
 */
@SuppressWarnings("serial") // A mapper is serialized without its serializers.
public final class Jackson2Module extends SimpleModule {
  public Jackson2Module() {
    super("delivery-sdk");
    addSerializer(ModuleCheck.class, NullSerializer.instance);
    setSerializerModifier(
        new BeanSerializerModifier() {
          @Override
          public List<BeanPropertyWriter> changeProperties(
              SerializationConfig config, BeanDescription bean, List<BeanPropertyWriter> all) {
            return all.stream()
                .map(Jackson2Module::withLinks)
                .collect(toCollection(ArrayList::new));
          }
        });
  }

  /**
   * Does the module's work for an item that we write, so that no mapper needs it below a result.
   */
  static JsonSerializer<Object> applyTo(JsonSerializer<Object> serializer) {
    return serializer.getClass() == BeanSerializer.class
        ? new Properties((BeanSerializerBase) serializer).withLinks()
        : serializer;
  }

  /** Jackson lists no modules while it writes, so this looks for a serializer of the module's. */
  static boolean isIn(SerializerProvider context) {
    try {
      return context.findValueSerializer(ModuleCheck.class) instanceof NullSerializer;
    } catch (JsonMappingException none) {
      return false;
    }
  }

  private static BeanPropertyWriter withLinks(BeanPropertyWriter property) {
    boolean mayBeLink =
        Links.mayBeWrittenBy(property.getClass())
            && Links.mayBeDeclaredAs(property.getType().getRawClass());
    return mayBeLink ? new LinkWriter(property, property.getFullName()) : property;
  }

  /** Jackson shows a serializer's properties only to its subclasses. */
  private static final class Properties extends BeanSerializer {
    Properties(BeanSerializerBase plain) {
      super(plain);
    }

    JsonSerializer<Object> withLinks() {
      return withProperties(
          replaced(_props), _filteredProps == null ? null : replaced(_filteredProps));
    }

    private static BeanPropertyWriter[] replaced(BeanPropertyWriter[] all) {
      return Stream.of(all)
          .map(it -> it == null ? null : Jackson2Module.withLinks(it))
          .toArray(BeanPropertyWriter[]::new);
    }
  }

  private static final class LinkWriter extends BeanPropertyWriter {
    private final Jackson2Serializer serializer = new Jackson2Serializer(this);

    LinkWriter(BeanPropertyWriter plain, PropertyName name) {
      super(plain, name);
    }

    @Override
    protected BeanPropertyWriter _new(PropertyName name) {
      return new LinkWriter(this, name);
    }

    @Override
    public void serializeAsField(Object bean, JsonGenerator json, SerializerProvider context)
        throws Exception {
      // Only a model is looked into, since that calls its getter a second time.
      Object value = ModelClass.isModel(bean) ? get(bean) : null;
      Links links = value != null && isJacksonsOwn(value) ? Links.in(bean, value) : null;
      if (links == null) {
        super.serializeAsField(bean, json, context);
      } else if (value instanceof Collection) {
        json.writeFieldName(_name);
        serializer.serialize(links, json, context);
      } else {
        Jackson2Serializer.treeOf(json, context)
            .writeLinks(
                links,
                json.getOutputContext().getNestingDepth(),
                item -> {
                  // Only Jackson knows all annotations, but only we reach the links below.
                  if (getSerializationType() != null
                      || getAnnotation(JsonSerialize.class) != null) {
                    super.serializeAsField(bean, json, context);
                  } else {
                    json.writeFieldName(_name);
                    serializer.writeItem(item, json, context);
                  }
                },
                reference -> context.defaultSerializeField(getName(), reference, json));
      }
    }

    /** False if the application hides the value, converts it, or gives a list its own type ID. */
    private boolean isJacksonsOwn(Object value) {
      return (_suppressableValue == null || !_suppressableValue.equals(value))
          && (_typeSerializer == null || !(value instanceof Collection))
          && (_serializer == null
              || _serializer instanceof BeanSerializerBase
              || _serializer instanceof ContainerSerializer
              || _serializer instanceof ReferenceTypeSerializer);
    }
  }
}
