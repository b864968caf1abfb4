package dev.deliverysdk.schema;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A taxonomy group or one of its terms, with the terms below it. An immutable value. */
public sealed interface TermTree extends Serializable permits TaxonomyGroup, TaxonomyTerm {
  /** The display name. */
  String name();

  /** The codename. */
  String codename();

  /** The terms directly below, in the editor's order. */
  List<TaxonomyTerm> terms();

  /** Every term below, at any depth: each in the editor's order, and followed by its own. */
  default Stream<TaxonomyTerm> descendants() {
    return terms().stream().flatMap(term -> Stream.concat(Stream.of(term), term.descendants()));
  }

  /** The term with this codename, at any depth below. */
  default Optional<TaxonomyTerm> find(String codename) {
    return descendants().filter(term -> term.codename().equals(codename)).findFirst();
  }

  /** The terms that lead down to one, itself last, as for breadcrumbs. Empty if it is not below. */
  default List<TaxonomyTerm> pathTo(String codename) {
    for (TaxonomyTerm term : terms()) {
      if (term.codename().equals(codename)) {
        return List.of(term);
      }
      List<TaxonomyTerm> rest = term.pathTo(codename);
      if (!rest.isEmpty()) {
        return Stream.concat(Stream.of(term), rest.stream()).toList();
      }
    }
    return List.of();
  }
}
