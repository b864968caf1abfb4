package dev.deliverysdk.testkit;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Reads the files under a folder, on disk or on the class path, by their names relative to it. */
final class SourceFiles {
  private static final long MAX_MEGABYTES = 256;

  private SourceFiles() {}

  /** The files under a folder, or one file. */
  static NavigableMap<String, byte[]> in(Path root) {
    if (!Files.exists(root)) {
      throw new IllegalArgumentException("There is no folder or file " + root.toAbsolutePath());
    }
    Path folder = Files.isDirectory(root) ? root : root.resolveSibling("");
    NavigableMap<String, byte[]> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
      for (Path path : paths.filter(Files::isRegularFile).toList()) {
        String name =
            folder.relativize(path).toString().replace(path.getFileSystem().getSeparator(), "/");
        if (isWanted(name, Files.size(path))) {
          files.put(name, Files.readAllBytes(path));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + root + ": " + e, e);
    }
    return files;
  }

  /** Where several class path entries have the same file, the first counts. */
  static NavigableMap<String, byte[]> onClassPath(ClassLoader loader, String location) {
    String name = location.replaceAll("^/|/$", "");
    NavigableMap<String, byte[]> files = new TreeMap<>();
    try {
      List<URL> roots = Collections.list(loader.getResources(name));
      if (name.isEmpty() || roots.isEmpty()) {
        throw new IllegalArgumentException(
            "There is no folder or file \"" + location + "\" on the class path");
      }
      for (URL root : roots) {
        (root.getProtocol().equals("jar") ? inJar(root) : in(Path.of(root.toURI())))
            .forEach(files::putIfAbsent);
      }
    } catch (IOException | URISyntaxException e) {
      throw new IllegalArgumentException(
          "Cannot read \"" + location + "\" from the class path: " + e, e);
    }
    return files;
  }

  // Through the URL's own connection, because only that can see into a jar within a jar.
  private static Map<String, byte[]> inJar(URL root) throws IOException {
    JarURLConnection connection = (JarURLConnection) root.openConnection();
    connection.setUseCaches(false);
    Map<String, byte[]> files = new HashMap<>();
    try (JarFile jar = connection.getJarFile()) {
      String top = connection.getJarEntry().getName().replaceFirst("/$", "");
      for (JarEntry entry : Collections.list(jar.entries())) {
        String path = entry.getName();
        if (entry.isDirectory() || !(path + "/").startsWith(top + "/")) {
          continue;
        }
        String name = path.substring((path.equals(top) ? top.lastIndexOf('/') : top.length()) + 1);
        if (isWanted(name, entry.getSize())) {
          try (InputStream in = jar.getInputStream(entry)) {
            files.put(name, in.readAllBytes());
          }
        }
      }
    }
    return files;
  }

  private static boolean isWanted(String name, long size) {
    if (name.startsWith(".") || name.contains("/.")) {
      return false;
    }
    if (size > MAX_MEGABYTES << 20) {
      throw new IllegalArgumentException(name + " is larger than " + MAX_MEGABYTES + " MB");
    }
    return true;
  }
}
