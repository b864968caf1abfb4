package dev.deliverysdk.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.content.RichText;
import dev.deliverysdk.spring.models.Models;
import dev.deliverysdk.support.Server;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.aot.generate.DefaultGenerationContext;
import org.springframework.aot.generate.GenerationContext;
import org.springframework.aot.generate.InMemoryGeneratedFiles;
import org.springframework.aot.generate.NameGenerator;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.TypeReference;
import org.springframework.aot.hint.predicate.RuntimeHintsPredicates;
import org.springframework.javapoet.ClassName;

class NativeHintsTest {
  @AutoClose private final Server api = new Server();

  @Test
  void coverModelsWhatTheyLeadToTheSettingsAndTheCache() {
    GenerationContext generation =
        new DefaultGenerationContext(
            new NameGenerator(ClassName.get(getClass())), new InMemoryGeneratedFiles());
    RuntimeHints hints = generation.getRuntimeHints();
    Apps.on(api, "delivery.model-packages=" + Models.class.getPackageName())
        .run(
            app ->
                new NativeHints()
                    .processAheadOfTime(app.getBeanFactory())
                    .applyTo(generation, null));

    assertThat(hints.reflection().typeHints().map(hint -> hint.getType().getName()))
        .contains(
            Models.Note.class.getName(),
            Models.Teaser.class.getName(),
            Models.Shop.class.getName(),
            Models.Branch.class.getName(),
            Models.Size.class.getName(),
            RichText.class.getName(),
            DeliveryProperties.Cache.Redis.class.getName(),
            "com.github.benmanes.caffeine.cache.SSMW",
            "com.github.benmanes.caffeine.cache.PSAMW");
    assertThat(
            RuntimeHintsPredicates.resource()
                .forResource(TypeReference.of(Models.class), "Models$Note.class"))
        .accepts(hints);
    assertThat(
            RuntimeHintsPredicates.resource()
                .forResource("META-INF/services/dev.deliverysdk.internal.wire.JsonForm"))
        .accepts(hints);
  }
}
