package dev.deliverysdk.internal.mapping;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.content.Codename;
import dev.deliverysdk.internal.mapping.Conversion.Site;
import dev.deliverysdk.internal.mapping.Property.WhenEmpty;
import dev.deliverysdk.internal.wire.Json;
import java.lang.reflect.Type;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Maps the JSON in a custom element to a user's class. Jackson converts only the plain values,
 * because without further modules it can fill neither an Optional nor a Kotlin class.
 */
final class CustomJson {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder(Json.FACTORY.copy())
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private static final Map<Class<?>, Function<String, Object>> TIMES =
      Map.of(
          Instant.class, Instant::parse,
          OffsetDateTime.class, OffsetDateTime::parse,
          LocalDate.class, LocalDate::parse);

  private final Site site;

  private CustomJson(Site site) {
    this.site = site;
  }

  /** Returns null if the element is empty. */
  static @Nullable Object read(String json, Type type, Site site) {
    try {
      JsonNode root = MAPPER.readTree(json);
      JavaType declared = MAPPER.constructType(type);
      // The field wraps the value in an Optional itself.
      JavaType wanted =
          declared.hasRawClass(Optional.class) ? declared.containedTypeOrUnknown(0) : declared;
      return isEmpty(root) ? null : new CustomJson(site).value(root, wanted, "$");
    } catch (JsonProcessingException | NumberFormatException e) {
      // Jackson's message is left out, since it quotes the editor's text.
      throw site.misfit("is not JSON, or is nested too deeply. Declare it as String.");
    }
  }

  private @Nullable Object value(JsonNode node, JavaType type, String path) {
    Class<?> raw = type.getRawClass();
    if (raw == Object.class && node.isContainerNode()) {
      // Jackson's own lists and maps can be changed, and a cache shares them between callers.
      return value(node, MAPPER.constructType(node.isArray() ? List.class : Map.class), path);
    }
    if (raw == Optional.class) {
      return Optional.ofNullable(
          isEmpty(node) ? null : value(node, type.containedTypeOrUnknown(0), path));
    }
    if (raw == List.class || raw == Set.class || raw == Collection.class) {
      require(node.isArray() || isEmpty(node), type, path);
      List<@Nullable Object> values = new ArrayList<>();
      node.forEach(
          each -> values.add(value(each, type.getContentType(), path + "[" + values.size() + "]")));
      return raw == Set.class
          ? Collections.unmodifiableSet(new LinkedHashSet<>(values))
          : Collections.unmodifiableList(values);
    }
    if (raw == Map.class) {
      require(node.isObject() || isEmpty(node), type, path);
      Map<Object, @Nullable Object> values = new LinkedHashMap<>();
      for (Map.Entry<String, JsonNode> entry : node.properties()) {
        values.put(
            plain(TextNode.valueOf(entry.getKey()), type.getKeyType(), path + ".*"),
            value(entry.getValue(), type.getContentType(), path + ".*"));
      }
      return Collections.unmodifiableMap(values);
    }
    if (isEmpty(node)) {
      require(!raw.isPrimitive(), type, path);
      return null;
    }
    return Model.isConcrete(raw) ? instance(node, type, path) : plain(node, type, path);
  }

  private Object instance(JsonNode node, JavaType type, String path) {
    require(node.isObject(), type, path);
    ModelClass target = ModelClass.of(type.getRawClass());
    List<@Nullable Object> values = new ArrayList<>();
    for (Property property : target.properties()) {
      String key =
          property
              .nameFrom(Codename.class, Codename::value)
              .or(() -> property.nameFrom(JsonProperty.class, JsonProperty::value))
              .orElseGet(
                  () ->
                      node.has(property.name())
                          ? property.name()
                          : Codenames.snakeCase(property.name()));
      JavaType declared =
          MAPPER.getTypeFactory().resolveMemberType(property.type(), type.getBindings());
      Object value =
          isEmpty(node.path(key)) && property.whenEmpty() == WhenEmpty.DEFAULT
              ? ModelClass.DEFAULT
              : value(node.path(key), declared, path + "." + key);
      require(value != null || !property.refusesNull(), declared, path + "." + key);
      values.add(value);
    }
    return target.newInstance(values.toArray(), site.item());
  }

  private Object plain(JsonNode node, JavaType type, String path) {
    Function<String, Object> time = TIMES.get(type.getRawClass());
    try {
      Object value = time != null ? time.apply(node.asText()) : MAPPER.treeToValue(node, type);
      boolean rounded = value instanceof Double || value instanceof Float;
      require(!rounded || Double.isFinite(((Number) value).doubleValue()), type, path);
      return value;
    } catch (JsonProcessingException | IllegalArgumentException | DateTimeException e) {
      throw misfit(type, path);
    }
  }

  private void require(boolean fits, JavaType type, String path) {
    if (!fits) {
      throw misfit(type, path);
    }
  }

  private DeliveryMappingException misfit(JavaType type, String path) {
    return site.misfit(
        "holds JSON that has no %s at %s.".formatted(type.getRawClass().getSimpleName(), path));
  }

  private static boolean isEmpty(JsonNode node) {
    return node.isMissingNode() || node.isNull();
  }
}
