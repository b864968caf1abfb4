package dev.deliverysdk.internal.mapping;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import java.util.List;

/**
 * Leads the links that Jackson 2 would write by itself to {@link JsonTree}. Those are single links,
 * whose class is the user's, and lists that it writes by their declared type, as it does when the
 * entries have type IDs. Any other value is written as it was.
 */
@SuppressWarnings("serial") // A mapper is serialized without its serializers.
public final class Jackson2Module extends SimpleModule {
  public Jackson2Module() {
    super("delivery-sdk");
    setSerializerModifier(
        new BeanSerializerModifier() {
          @Override
          public List<BeanPropertyWriter> changeProperties(
              SerializationConfig config, BeanDescription bean, List<BeanPropertyWriter> all) {
            all.replaceAll(it -> mayBeLink(it) ? new LinkWriter(it, it.getFullName()) : it);
            return all;
          }
        });
  }

  /** A property that the application or another module has customized stays theirs. */
  private static boolean mayBeLink(BeanPropertyWriter property) {
    return property.getClass() == BeanPropertyWriter.class
        && !property.hasSerializer()
        && (property.getType().isCollectionLikeType()
            ? property.getSerializationType() != null && property.getTypeSerializer() == null
            : SingleLink.mayBeDeclaredAs(property.getType().getRawClass()));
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
      JsonWritable links = JsonWritable.linksIn(get(bean));
      if (links == null) {
        super.serializeAsField(bean, json, context);
      } else {
        json.writeFieldName(_name);
        serializer.serialize(links, json, context);
      }
    }
  }
}
