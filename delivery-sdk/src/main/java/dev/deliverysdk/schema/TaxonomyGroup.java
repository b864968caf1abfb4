package dev.deliverysdk.schema;

import java.time.Instant;
import java.util.List;

/** A tree of terms that items can be tagged with. */
public record TaxonomyGroup(
    String id, String name, String codename, Instant lastModified, List<TaxonomyTerm> terms)
    implements TermTree {
  /** Copies the terms. */
  public TaxonomyGroup {
    terms = List.copyOf(terms);
  }
}
