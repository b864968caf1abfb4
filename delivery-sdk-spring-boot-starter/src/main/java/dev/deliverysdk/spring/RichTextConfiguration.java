package dev.deliverysdk.spring;

import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.richtext.RichTextRenderer;
import dev.deliverysdk.spring.DeliveryProperties.RichTextFormat;
import java.io.IOException;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.function.SingletonSupplier;
import org.thymeleaf.dialect.IDialect;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.module.SimpleModule;

/** Rich text in templates, and results in JSON. */
@Configuration(proxyBeanMethods = false)
final class RichTextConfiguration {
  private static final String MODULE = "delivery-rich-text";

  /** Found at its first use, since a renderer may itself need the template engine or the mapper. */
  private static Supplier<RichTextRenderer> lazily(ObjectProvider<RichTextRenderer> renderers) {
    return SingletonSupplier.of(() -> renderers.getIfAvailable(RichTextRenderer.builder()::build));
  }

  /** Boot does not always ask Jackson's service loader, so the SDK's module is a bean as well. */
  private static <M> M sdkModule(Class<M> kind) {
    return ServiceLoader.load(kind, RichText.class.getClassLoader()).stream()
        .filter(module -> module.type().getName().startsWith("dev.deliverysdk."))
        .map(ServiceLoader.Provider::get)
        .findFirst()
        .orElseThrow(
            () -> new IllegalStateException("Keep META-INF/services in a repackaged jar."));
  }

  /** Boot 3 adds these to its mapper. The SDK itself brings Jackson 2. */
  @Configuration(proxyBeanMethods = false)
  static class Jackson2 {
    @Bean
    com.fasterxml.jackson.databind.Module deliveryJackson2Links() {
      return sdkModule(com.fasterxml.jackson.databind.Module.class);
    }

    @Bean
    com.fasterxml.jackson.databind.Module deliveryJackson2Module(
        DeliveryProperties settings, ObjectProvider<RichTextRenderer> renderers) {
      var module = new com.fasterxml.jackson.databind.module.SimpleModule(MODULE);
      Supplier<RichTextRenderer> renderer = lazily(renderers);
      if (settings.json().richText() == RichTextFormat.HTML) {
        module.addSerializer(
            RichText.class,
            new JsonSerializer<>() {
              @Override
              public void serialize(
                  RichText text,
                  com.fasterxml.jackson.core.JsonGenerator json,
                  SerializerProvider provider)
                  throws IOException {
                json.writeString(renderer.get().render(text));
              }
            });
      }
      return module;
    }
  }

  /** Boot 4 adds these to its mapper. */
  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(JacksonModule.class)
  static class Jackson3 {
    @Bean
    JacksonModule deliveryJackson3Links() {
      return sdkModule(JacksonModule.class);
    }

    @Bean
    JacksonModule deliveryJackson3Module(
        DeliveryProperties settings, ObjectProvider<RichTextRenderer> renderers) {
      SimpleModule module = new SimpleModule(MODULE);
      Supplier<RichTextRenderer> renderer = lazily(renderers);
      if (settings.json().richText() == RichTextFormat.HTML) {
        module.addSerializer(
            RichText.class,
            new ValueSerializer<>() {
              @Override
              public void serialize(
                  RichText text, JsonGenerator json, SerializationContext context) {
                json.writeString(renderer.get().render(text));
              }
            });
      }
      return module;
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(IDialect.class)
  static class Thymeleaf {
    @Bean
    RichTextDialect deliveryRichTextDialect(ObjectProvider<RichTextRenderer> renderers) {
      return new RichTextDialect(lazily(renderers));
    }
  }
}
