package dev.deliverysdk.schema;

import java.util.List;
import java.util.stream.Stream;

/** A term in its group's tree. */
public record TaxonomyTerm(String name, String codename, List<TaxonomyTerm> terms)
    implements TermTree {
  /** Copies the terms. */
  public TaxonomyTerm {
    terms = List.copyOf(terms);
  }

  /** Its codename and those of all its descendants, to filter by a whole branch. */
  public List<String> branchCodenames() {
    return Stream.concat(Stream.of(this), descendants()).map(TaxonomyTerm::codename).toList();
  }
}
