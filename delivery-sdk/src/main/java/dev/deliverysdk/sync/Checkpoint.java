package dev.deliverysdk.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The place where a {@link ContentCopy} notes how far it has got, as one short text. */
public interface Checkpoint {
  /** The text that was saved last. Without one, the copy exports everything. */
  Optional<String> load();

  /** Replaces the text. */
  void save(String text);

  /** Keeps the text in a file, which a crash never leaves half written. */
  static Checkpoint inFile(Path file) {
    return new Checkpoint() {
      @Override
      public Optional<String> load() {
        try {
          // Unlike readString, this doesn't throw if the file is damaged.
          return Files.notExists(file)
              ? Optional.empty()
              : Optional.of(new String(Files.readAllBytes(file), UTF_8));
        } catch (IOException e) {
          throw new UncheckedIOException("Cannot read the checkpoint " + file, e);
        }
      }

      @Override
      public void save(String text) {
        try {
          Path next = file.toAbsolutePath().resolveSibling(file.getFileName() + ".new");
          Files.createDirectories(next.getParent());
          Files.move(Files.writeString(next, text), file, ATOMIC_MOVE);
        } catch (IOException e) {
          throw new UncheckedIOException("Cannot write the checkpoint " + file, e);
        }
      }
    };
  }
}
