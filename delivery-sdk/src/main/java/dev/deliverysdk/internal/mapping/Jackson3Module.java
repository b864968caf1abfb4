package dev.deliverysdk.internal.mapping;

import java.util.List;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.PropertyName;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.BeanPropertyWriter;
import tools.jackson.databind.ser.ValueSerializerModifier;

/** The twin of {@link Jackson2Module}, for Jackson 3. */
@SuppressWarnings("serial") // A mapper is serialized without its serializers.
public final class Jackson3Module extends SimpleModule {
  public Jackson3Module() {
    super("delivery-sdk");
    setSerializerModifier(
        new ValueSerializerModifier() {
          @Override
          public List<BeanPropertyWriter> changeProperties(
              SerializationConfig config,
              BeanDescription.Supplier bean,
              List<BeanPropertyWriter> all) {
            all.replaceAll(it -> mayBeLink(it) ? new LinkWriter(it, it.getFullName()) : it);
            return all;
          }
        });
  }

  private static boolean mayBeLink(BeanPropertyWriter property) {
    return property.getClass() == BeanPropertyWriter.class
        && !property.hasSerializer()
        && (property.getType().isCollectionLikeType()
            ? property.getSerializationType() != null && property.getTypeSerializer() == null
            : SingleLink.mayBeDeclaredAs(property.getType().getRawClass()));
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
      JsonWritable links = JsonWritable.linksIn(get(bean));
      if (links == null) {
        super.serializeAsProperty(bean, json, context);
      } else {
        json.writeName(_name);
        serializer.serialize(links, json, context);
      }
    }
  }
}
