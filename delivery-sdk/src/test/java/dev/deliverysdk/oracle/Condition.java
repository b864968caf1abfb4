package dev.deliverysdk.oracle;

import dev.deliverysdk.query.Field;
import dev.deliverysdk.query.Filter;
import dev.deliverysdk.query.ListField;
import dev.deliverysdk.query.ScalarField;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** A filter, and what it means in plain Java. */
record Condition(Filter filter, List<?> operands, Predicate<Variant> meaning) {
  static Arbitrary<Condition> any() {
    return Arbitraries.oneOf(
        scalar(Field.text("title"), Variant.TITLE, variant -> Optional.of(variant.title())),
        scalar(Field.number("price"), Variant.PRICE, Variant::price),
        scalar(Field.dateTime("date"), Variant.DATE, Variant::date),
        scalar(
            Field.CODENAME,
            Arbitraries.of(Variant.CODENAMES),
            variant -> Optional.of(variant.codename())),
        scalar(Field.TYPE, Arbitraries.of("page", "post"), variant -> Optional.of(variant.type())),
        list(Field.taxonomy("topics"), Variant.TOPIC, Variant::topics),
        list(Field.linkedItems("related"), Arbitraries.of(Variant.CODENAMES), Variant::related));
  }

  @Override
  public String toString() {
    return filter + " " + operands;
  }

  private static <V extends Comparable<V>> Arbitrary<Condition> scalar(
      ScalarField<? super V> field, Arbitrary<V> values, Function<Variant, Optional<V>> property) {
    return Combinators.combine(values, values)
        .flatAs(
            (first, second) -> {
              List<V> both = List.of(first, second).stream().sorted().toList();
              V low = both.get(0);
              V high = both.get(1);
              Predicate<Variant> isLow = compares(property, low, sign -> sign == 0);
              Predicate<Variant> isEither = isLow.or(compares(property, high, sign -> sign == 0));
              Predicate<Variant> fromLow = compares(property, low, sign -> sign >= 0);
              Predicate<Variant> toHigh = compares(property, high, sign -> sign <= 0);
              Predicate<Variant> isEmpty = variant -> property.apply(variant).isEmpty();
              return Arbitraries.of(
                  new Condition(field.eq(low), both, isLow),
                  new Condition(field.neq(low), both, isLow.negate()),
                  new Condition(field.lt(high), both, compares(property, high, sign -> sign < 0)),
                  new Condition(field.lte(high), both, toHigh),
                  new Condition(field.gt(low), both, compares(property, low, sign -> sign > 0)),
                  new Condition(field.gte(low), both, fromLow),
                  new Condition(field.range(low, high), both, fromLow.and(toHigh)),
                  new Condition(field.in(both), both, isEither),
                  new Condition(field.notIn(both), both, isEither.negate()),
                  new Condition(field.isEmpty(), both, isEmpty),
                  new Condition(field.isNotEmpty(), both, isEmpty.negate()));
            });
  }

  private static <V extends Comparable<V>> Predicate<Variant> compares(
      Function<Variant, Optional<V>> property, V bound, IntPredicate sign) {
    return variant ->
        property.apply(variant).filter(value -> sign.test(value.compareTo(bound))).isPresent();
  }

  private static Arbitrary<Condition> list(
      ListField field, Arbitrary<String> values, Function<Variant, List<String>> property) {
    return values
        .list()
        .ofMinSize(1)
        .ofMaxSize(2)
        .flatMap(
            wanted ->
                Arbitraries.of(
                    new Condition(
                        field.contains(wanted.get(0)),
                        wanted,
                        variant -> property.apply(variant).contains(wanted.get(0))),
                    new Condition(
                        field.containsAny(wanted),
                        wanted,
                        variant -> !Collections.disjoint(property.apply(variant), wanted)),
                    new Condition(
                        field.containsAll(wanted),
                        wanted,
                        variant -> property.apply(variant).containsAll(wanted)),
                    new Condition(
                        field.isEmpty(), wanted, variant -> property.apply(variant).isEmpty())));
  }
}
