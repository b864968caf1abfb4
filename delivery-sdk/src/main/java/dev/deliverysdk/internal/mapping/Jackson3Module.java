package dev.deliverysdk.internal.mapping;

import static java.util.stream.Collectors.toCollection;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.PropertyName;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.annotation.JsonSerialize;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.BeanPropertyWriter;
import tools.jackson.databind.ser.BeanSerializer;
import tools.jackson.databind.ser.UnrolledBeanSerializer;
import tools.jackson.databind.ser.ValueSerializerModifier;
import tools.jackson.databind.ser.bean.BeanSerializerBase;
import tools.jackson.databind.ser.std.NullSerializer;
import tools.jackson.databind.ser.std.ReferenceTypeSerializer;
import tools.jackson.databind.ser.std.StdContainerSerializer;

/** The twin of {@link Jackson2Module}, for Jackson 3. */
@SuppressWarnings("serial") // A mapper is serialized without its serializers.
public final class Jackson3Module extends SimpleModule {
  public Jackson3Module() {
    super("delivery-sdk");
    addSerializer(ModuleCheck.class, NullSerializer.instance);
    setSerializerModifier(
        new ValueSerializerModifier() {
          @Override
          public List<BeanPropertyWriter> changeProperties(
              SerializationConfig config,
              BeanDescription.Supplier bean,
              List<BeanPropertyWriter> all) {
            return all.stream()
                .map(Jackson3Module::withLinks)
                .collect(toCollection(ArrayList::new));
          }
        });
  }

  static ValueSerializer<Object> applyTo(ValueSerializer<Object> serializer) {
    return serializer.getClass() == BeanSerializer.class
            || serializer.getClass() == UnrolledBeanSerializer.class
        ? new Properties((BeanSerializerBase) serializer).withLinks()
        : serializer;
  }

  static boolean isIn(SerializationContext context) {
    return context.findValueSerializer(ModuleCheck.class) instanceof NullSerializer;
  }

  private static BeanPropertyWriter withLinks(BeanPropertyWriter property) {
    boolean mayBeLink =
        Links.mayBeWrittenBy(property.getClass())
            && Links.mayBeDeclaredAs(property.getType().getRawClass());
    return mayBeLink ? new LinkWriter(property, property.getFullName()) : property;
  }

  private static final class Properties extends BeanSerializer {
    Properties(BeanSerializerBase plain) {
      super(plain);
    }

    ValueSerializer<Object> withLinks() {
      return withProperties(
          replaced(_props), _filteredProps == null ? null : replaced(_filteredProps));
    }

    private static BeanPropertyWriter[] replaced(BeanPropertyWriter[] all) {
      return Stream.of(all)
          .map(it -> it == null ? null : Jackson3Module.withLinks(it))
          .toArray(BeanPropertyWriter[]::new);
    }
  }

  private static final class LinkWriter extends BeanPropertyWriter {
    private final Jackson3Serializer serializer = new Jackson3Serializer(this);

    LinkWriter(BeanPropertyWriter plain, PropertyName name) {
      super(plain, name);
    }

    @Override
    protected BeanPropertyWriter _new(PropertyName name) {
      return new LinkWriter(this, name);
    }

    @Override
    public void serializeAsProperty(Object bean, JsonGenerator json, SerializationContext context)
        throws Exception {
      Object value = ModelClass.isModel(bean) ? get(bean) : null;
      Links links = value != null && isJacksonsOwn(value) ? Links.in(bean, value) : null;
      if (links == null) {
        super.serializeAsProperty(bean, json, context);
      } else if (value instanceof Collection) {
        json.writeName(_name);
        serializer.serialize(links, json, context);
      } else {
        Jackson3Serializer.treeOf(json, context)
            .writeLinks(
                links,
                json.streamWriteContext().getNestingDepth(),
                item -> {
                  if (getSerializationType() != null
                      || getAnnotation(JsonSerialize.class) != null) {
                    super.serializeAsProperty(bean, json, context);
                  } else {
                    json.writeName(_name);
                    serializer.writeItem(item, json, context);
                  }
                },
                reference -> context.defaultSerializeProperty(getName(), reference, json));
      }
    }

    private boolean isJacksonsOwn(Object value) {
      return (_suppressableValue == null || !_suppressableValue.equals(value))
          && (_typeSerializer == null || !(value instanceof Collection))
          && (_serializer == null
              || _serializer instanceof BeanSerializerBase
              || _serializer instanceof StdContainerSerializer
              || _serializer instanceof ReferenceTypeSerializer);
    }
  }
}
