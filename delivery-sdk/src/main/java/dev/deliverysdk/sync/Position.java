package dev.deliverysdk.sync;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * How far a copy has got: what its checkpoint holds, one field to a line and then a checksum.
 *
 * @param settings those that decide what the copy holds
 * @param export names the latest export
 * @param syncToken from before the export while that runs, so that edits meanwhile aren't lost
 * @param language the one being exported, or empty before the first. They go in alphabetical order.
 * @param feedToken the page of that language that comes next, or empty for the first
 */
record Position(
    String settings,
    String export,
    String syncToken,
    boolean exporting,
    String language,
    String feedToken,
    Instant nextExport) {

  /** Empty if the text is damaged. */
  static Optional<Position> parse(String text) {
    List<String> line = text.strip().lines().toList();
    if (line.size() != 8 || !line.get(7).equals(checksum(line.subList(0, 7)))) {
      return Optional.empty();
    }
    return Optional.of(
        new Position(
            line.get(0),
            line.get(1),
            line.get(2),
            Boolean.parseBoolean(line.get(3)),
            line.get(4),
            line.get(5),
            Instant.parse(line.get(6))));
  }

  Position exportingAt(String language, String feedToken) {
    return new Position(settings, export, syncToken, true, language, feedToken, nextExport);
  }

  Position followingFrom(String syncToken) {
    return new Position(settings, export, syncToken, false, "", "", nextExport);
  }

  String text() {
    List<String> lines =
        List.of(settings, export, syncToken, "" + exporting, language, feedToken, "" + nextExport);
    return String.join("\n", lines) + "\n" + checksum(lines);
  }

  private static String checksum(List<String> lines) {
    return Integer.toHexString(lines.hashCode());
  }
}
