package dev.deliverysdk.internal.mapping;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A second object stream for linked items, which is carried in chunks within the application's.
 *
 * <p>Java serialization recurses, so a long chain would overflow the stack, and it reads a
 * reference to an unfinished record as null, so a cycle would lose items. In this stream the items
 * of each list are written from a queue, when no record is unfinished. All lists in one outer
 * stream share it, so each item is stored once.
 *
 * <p>The classes that a chunk uses go through the outer stream, so that the application's class
 * loader and its rules for what may be read apply to them too.
 */
final class LinkStream implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The outer stream holds on to what it has written, which keeps the values alive. */
  private static final Map<ObjectOutputStream, WeakReference<LinkStream>> BY_OUTER_STREAM =
      Collections.synchronizedMap(new WeakHashMap<>());

  private transient @Nullable Writer writer;
  private transient @Nullable Reader reader;

  private LinkStream() {}

  static void write(List<?> links, ObjectOutputStream outer) throws IOException {
    WeakReference<LinkStream> known = BY_OUTER_STREAM.get(outer);
    LinkStream stream = known == null ? null : known.get();
    if (stream == null) {
      stream = new LinkStream();
      BY_OUTER_STREAM.put(outer, new WeakReference<>(stream));
    }
    outer.writeObject(stream);
    requireNonNull(stream.writer).writeChunk(links, outer);
  }

  static List<?> read(ObjectInputStream outer) throws IOException, ClassNotFoundException {
    LinkStream stream = (LinkStream) outer.readObject();
    Class<?>[] classes = (Class<?>[]) outer.readObject();
    byte[] chunk = (byte[]) outer.readObject();
    if (stream.reader == null) {
      stream.reader = new Reader(new Chunks(chunk));
      if (outer.getObjectInputFilter() != null) {
        stream.reader.setObjectInputFilter(outer.getObjectInputFilter());
      }
    } else {
      stream.reader.chunks.continueWith(chunk);
    }
    return stream.reader.readChunk(classes);
  }

  /** Runs when the outer stream first meets this one, and again if that has been reset. */
  private void writeObject(ObjectOutputStream outer) throws IOException {
    outer.defaultWriteObject();
    writer = new Writer(new ByteArrayOutputStream());
  }

  static final class Writer extends ObjectOutputStream {
    private final ByteArrayOutputStream chunk;
    private final List<Class<?>> newClasses = new ArrayList<>();

    /** Lists whose items, and models whose origins, are still to be written. */
    private final Queue<Object> waiting = new ArrayDeque<>();

    private Writer(ByteArrayOutputStream chunk) throws IOException {
      super(chunk);
      this.chunk = chunk;
      enableReplaceObject(true);
    }

    void writeItemsLater(LazyLinks<?> links) {
      waiting.add(links);
    }

    /** Writes the list, then each waiting object with its items or its origin, and then null. */
    private void writeChunk(List<?> links, ObjectOutputStream outer) throws IOException {
      writeObject(links);
      for (Object next = waiting.poll(); next != null; next = waiting.poll()) {
        writeObject(next);
        writeObject(next instanceof LazyLinks<?> list ? list.found() : Origin.of(next));
      }

      writeObject(null);
      flush();
      outer.writeObject(newClasses.toArray(new Class<?>[0]));
      outer.writeObject(chunk.toByteArray());
      newClasses.clear();
      chunk.reset();
    }

    @Override
    protected Object replaceObject(Object value) {
      if (Origin.of(value) != null) {
        waiting.add(value);
      }
      return value;
    }

    @Override
    protected void annotateClass(Class<?> type) {
      newClasses.add(type);
    }
  }

  static final class Reader extends ObjectInputStream {
    private final Chunks chunks;
    private final Map<String, Class<?>> classes = new HashMap<>();

    private Reader(Chunks chunks) throws IOException {
      super(chunks);
      this.chunks = chunks;
    }

    @SuppressWarnings("unchecked") // Each list is given the items that it was written with.
    private List<?> readChunk(Class<?>[] newClasses) throws IOException, ClassNotFoundException {
      for (Class<?> type : newClasses) {
        classes.put(type.getName(), type);
        ModelClass.noteModel(type);
      }
      List<?> links = (List<?>) readObject();
      for (Object next = readObject(); next != null; next = readObject()) {
        if (next instanceof LazyLinks<?> list) {
          ((LazyLinks<Object>) list).resolveTo((LazyLinks.Found<Object>) readObject());
        } else {
          ((Origin) readObject()).rememberFor(next);
        }
      }
      return links;
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass description) throws ClassNotFoundException {
      Class<?> type = classes.get(description.getName());
      if (type == null) {
        throw new ClassNotFoundException(description.getName());
      }
      return type;
    }
  }

  private static final class Chunks extends ByteArrayInputStream {
    Chunks(byte[] first) {
      super(first);
    }

    void continueWith(byte[] next) {
      buf = next;
      pos = 0;
      count = next.length;
    }
  }
}
