package dev.deliverysdk.sample.web;

import dev.deliverysdk.sample.model.Author;
import org.jspecify.annotations.Nullable;

/** An author as the pages show one. */
record Byline(String codename, String name, String bio, @Nullable Picture portrait) {
  static Byline of(Author author) {
    return new Byline(
        author.system().codename(),
        author.name(),
        author.bio(),
        author.portrait().stream().findFirst().map(Picture::portrait).orElse(null));
  }
}
