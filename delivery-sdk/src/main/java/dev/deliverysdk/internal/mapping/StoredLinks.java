package dev.deliverysdk.internal.mapping;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.List;

/**
 * The serialized form of {@link LazyLinks}. In the application's stream it is a chunk of a {@link
 * LinkStream}. Within that, it is the list's owner and codenames, and then its items if it is
 * eager, or else null, and the items follow later.
 */
final class StoredLinks implements Serializable {
  private static final long serialVersionUID = 1L;

  private transient LazyLinks<?> links;

  StoredLinks(LazyLinks<?> links) {
    this.links = links;
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    if (!(out instanceof LinkStream.Writer writer)) {
      LinkStream.write(links, out);
      return;
    }
    out.writeObject(links.owner());
    out.writeObject(links.codenames());
    out.writeObject(links.isEager() ? links.found() : null);
    if (!links.isEager()) {
      writer.writeItemsLater(links);
    }
  }

  @SuppressWarnings("unchecked") // They are read as they were written.
  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    if (!(in instanceof LinkStream.Reader)) {
      links = (LazyLinks<?>) LinkStream.read(in);
      return;
    }
    Origin owner = (Origin) in.readObject();
    List<String> codenames = (List<String>) in.readObject();
    LazyLinks.Found<?> found = (LazyLinks.Found<?>) in.readObject();
    links =
        found != null
            ? new LazyLinks<>(owner, codenames, found)
            : new LazyLinks<>(owner, codenames, StoredLinks::notReadYet);
  }

  private Object readResolve() {
    return links;
  }

  private static LazyLinks.Found<Object> notReadYet() {
    throw new IllegalStateException(
        "A constructor reads links that may form a cycle. Keep the list as it is given.");
  }
}
