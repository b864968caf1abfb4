package dev.deliverysdk.sample.web;

import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.sample.model.Author;
import org.jspecify.annotations.Nullable;

/** An author as the pages show one. */
record Byline(ItemSystem system, String name, String bio, @Nullable Picture portrait) {
  static Byline of(Author author) {
    return new Byline(
        author.system(),
        author.name().strip(),
        author.bio(),
        author.portrait().stream().findFirst().map(Picture::portrait).orElse(null));
  }
}
