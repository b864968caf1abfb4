package dev.deliverysdk.testkit;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.net.URLConnection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import wiremock.com.fasterxml.jackson.databind.JsonNode;
import wiremock.com.fasterxml.jackson.databind.node.ObjectNode;

/** Serves asset files, and points the content's asset URLs at them. */
final class AssetFiles {
  static final String PATH = "assets";

  private final Map<String, byte[]> files;
  private final Map<String, List<String>> pathsByFileName;
  private final URI baseUrl;

  AssetFiles(Map<String, byte[]> files, URI baseUrl) {
    this.files = Map.copyOf(files);
    this.pathsByFileName =
        files.keySet().stream()
            .collect(Collectors.groupingBy(path -> path.substring(path.lastIndexOf('/') + 1)));
    this.baseUrl = baseUrl;
  }

  /** The entry of an asset element for a URL or a file's name. */
  static ObjectNode describe(String urlOrName) {
    boolean isUrl = urlOrName.startsWith("/") || urlOrName.contains("://");
    String url = isUrl ? urlOrName : Urls.encodePath(urlOrName);
    String name = Urls.fileName(url);
    ObjectNode asset =
        Json.object()
            .put("name", name)
            .putNull("description")
            .put("type", mediaType(name))
            .put("size", 0)
            .put("url", url)
            .putNull("width")
            .putNull("height");
    return asset.set("renditions", Json.object());
  }

  URI url(String name) {
    return localUrl(
        find(List.of(name.split("/")))
            .orElseThrow(
                () -> new IllegalArgumentException("There is no asset file \"" + name + "\"")));
  }

  Reply serve(List<String> segments) {
    String path = String.join("/", segments);
    byte[] file = files.get(path);
    if (file == null) {
      throw new ApiError(
          404, ApiError.NO_ROUTE, "The requested asset file '" + path + "' was not found.");
    }
    return new Reply(200, Map.of("Content-Type", mediaType(path)), file);
  }

  /** Replaces each asset URL for which there is a file. */
  Variant localize(Variant variant) {
    return files.isEmpty()
        ? variant
        : variant.mapElements(
            element ->
                References.withAssetUrls(
                    withSizes(element),
                    url ->
                        find(Urls.segments(url))
                            .map(path -> localUrl(path).toString())
                            .orElse(url)));
  }

  private JsonNode withSizes(JsonNode element) {
    if (!Json.text(element, "type").equals("asset")) {
      return element;
    }
    ObjectNode sized = element.deepCopy();
    for (JsonNode asset : sized.path("value")) {
      if (asset.path("size").asLong() == 0) {
        find(Urls.segments(Json.text(asset, "url")))
            .map(files::get)
            .ifPresent(file -> ((ObjectNode) asset).put("size", file.length));
      }
    }
    return sized;
  }

  /** The file whose path is the longest end of these segments, or else the only one of its name. */
  private Optional<String> find(List<String> segments) {
    List<String> sameName = List.of();
    for (int start = 0; start < segments.size(); start++) {
      String path = String.join("/", segments.subList(start, segments.size()));
      if (files.containsKey(path)) {
        return Optional.of(path);
      }
      sameName = pathsByFileName.getOrDefault(path, List.of());
    }
    return sameName.size() == 1 ? Optional.of(sameName.get(0)) : Optional.empty();
  }

  private URI localUrl(String path) {
    return URI.create(baseUrl + "/" + PATH + "/" + Urls.encodePath(path));
  }

  private static String mediaType(String name) {
    return requireNonNullElse(
        URLConnection.getFileNameMap().getContentTypeFor(name.replaceAll("[#?]", "_")),
        "application/octet-stream");
  }
}
