package dev.deliverysdk.oracle;

import dev.deliverysdk.testkit.TestItem;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** An item in one language. Values come from small pools, so that filters match and orders tie. */
record Variant(
    String codename,
    String language,
    String title,
    Optional<BigDecimal> price,
    Optional<Instant> date,
    List<String> topics,
    List<String> related) {
  /** Each falls back to the one before it. */
  static final List<String> LANGUAGES = List.of("en", "de", "de-AT");

  static final List<String> CODENAMES = IntStream.range(0, 14).mapToObj(n -> "i" + n).toList();
  static final Arbitrary<String> TOPIC = Arbitraries.of("tea", "tea_pots", "milk", "_2nd");
  static final Arbitrary<String> TITLE =
      Arbitraries.of(
          "R&D + C# 100%", "a b", "a+b", "a%20b", "A=[b]?", "žluť", "😀", "9", "10", "<\"'\\>");
  static final Arbitrary<BigDecimal> PRICE =
      Arbitraries.of(
              "-3",
              "0",
              "0.0000001",
              "9",
              "9.50",
              "10",
              "1E+3",
              "9999999999.0000000001",
              "9999999999.0000000002")
          .map(BigDecimal::new);
  static final Arbitrary<Instant> DATE =
      Arbitraries.of(-86_400L, -1L, 0L, 1L, 60L, 86_399L)
          .map(Instant.parse("2026-05-01T00:00:00Z")::plusSeconds);

  Variant {
    price = price.map(BigDecimal::stripTrailingZeros);
  }

  static Arbitrary<List<Variant>> sites() {
    return Combinators.combine(
            Arbitraries.of(CODENAMES),
            Arbitraries.of(LANGUAGES),
            TITLE,
            PRICE.optional(0.8),
            DATE.optional(0.8),
            TOPIC.list().uniqueElements().ofMaxSize(3),
            Arbitraries.of(CODENAMES).list().uniqueElements().ofMaxSize(3))
        .as(Variant::new)
        .list()
        .uniqueElements(variant -> Set.of(variant.codename, variant.language))
        .ofMinSize(15)
        .ofMaxSize(28);
  }

  String type() {
    return CODENAMES.indexOf(codename) % 3 == 0 ? "page" : "post";
  }

  TestItem toTestItem() {
    return TestItem.of(type(), codename)
        .language(language)
        .text("title", title)
        .number("price", price.orElse(null))
        .dateTime("date", date.orElse(null))
        .taxonomy("topics", topics.toArray(String[]::new))
        .linkedItems("related", related.toArray(String[]::new));
  }
}
