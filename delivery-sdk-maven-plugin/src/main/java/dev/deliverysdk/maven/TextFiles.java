package dev.deliverysdk.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;

/** Writes files so that builds, editors and version control see only real changes. */
final class TextFiles {
  private TextFiles() {}

  /** Gives a file this text, whole or not at all, and returns whether it had any other. */
  static boolean update(Path file, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    if (Files.exists(file) && Arrays.equals(Files.readAllBytes(file), bytes)) {
      return false;
    }
    Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    Files.createDirectories(requireNonNull(target.getParent()));
    Path draft = Files.write(target.resolveSibling(target.getFileName() + ".part"), bytes);
    Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    return true;
  }
}
