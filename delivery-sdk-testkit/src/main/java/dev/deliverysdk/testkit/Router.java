package dev.deliverysdk.testkit;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks a request's route, key and length, and hands it to its endpoint. */
record Router(Settings settings, Environment environment, URI baseUrl) {
  static final String PREVIEW_PATH = "preview";

  private static final int MAX_URL_LENGTH = 2000;
  // Measured as the real service would see it, so that the port doesn't move the limit.
  private static final int ORIGIN_LENGTH = "https://deliver.kontent.ai".length();

  Reply answer(ReceivedRequest request) {
    Deque<String> path = new ArrayDeque<>(Urls.segments(request.path()));
    boolean previewHost = take(path, PREVIEW_PATH);
    boolean sync = take(path, "v2");
    String environmentId = requireNonNullElse(path.poll(), "");
    if (!environmentId.equalsIgnoreCase(settings.environmentId())) {
      throw new ApiError(
          404,
          ApiError.UNSPECIFIED,
          "The environment '"
              + environmentId
              + "' was not found. This server has '"
              + settings.environmentId()
              + "'.");
    }
    BiFunction<Content, Slot, Reply> endpoint = endpoint(sync, List.copyOf(path), request);
    String method = sync && path.contains("init") ? "POST" : "GET";
    if (!request.method().equals(method)) {
      return new ApiError(405, ApiError.UNSPECIFIED, "This endpoint takes only " + method + ".")
          .reply()
          .with("Allow", method);
    }
    Slot slot = authorize(request, previewHost);
    if (ORIGIN_LENGTH + request.target().length() > MAX_URL_LENGTH) {
      throw new ApiError(
          414, ApiError.UNSPECIFIED, "The URL is longer than " + MAX_URL_LENGTH + " characters.");
    }
    return environment.read(content -> endpoint.apply(content, slot));
  }

  private BiFunction<Content, Slot, Reply> endpoint(
      boolean sync, List<String> path, ReceivedRequest request) {
    if (sync) {
      return switch (String.join("/", path)) {
        case "sync/init" -> (content, slot) -> content.syncLog.init(slot);
        case "sync" ->
            (content, slot) ->
                content.syncLog.since(
                    slot, request.header(Tokens.HEADER).orElse(""), settings.pageSize());
        default -> throw noRoute(request);
      };
    }
    // Every second segment is a codename.
    String route =
        IntStream.range(0, path.size())
            .mapToObj(i -> i % 2 == 0 ? Urls.encode(path.get(i)) : "{}")
            .collect(Collectors.joining("/"));
    return switch (route) {
      case "items" -> items(request, ItemEndpoints::listing);
      case "items-feed" -> items(request, ItemEndpoints::feed);
      case "items/{}" -> items(request, items -> items.single(path.get(1)));
      case "items/{}/used-in" -> items(request, items -> items.itemUsedIn(path.get(1)));
      case "assets/{}/used-in" -> items(request, items -> items.assetUsedIn(path.get(1)));
      case "types" -> schema(request, SchemaEndpoints::types);
      case "types/{}" -> schema(request, schema -> schema.type(path.get(1)));
      case "types/{}/elements/{}" ->
          schema(request, schema -> schema.element(path.get(1), path.get(3)));
      case "taxonomies" -> schema(request, SchemaEndpoints::taxonomies);
      case "taxonomies/{}" -> schema(request, schema -> schema.taxonomy(path.get(1)));
      case "languages" -> schema(request, SchemaEndpoints::languages);
      default -> throw noRoute(request);
    };
  }

  private BiFunction<Content, Slot, Reply> items(
      ReceivedRequest request, Function<ItemEndpoints, Reply> endpoint) {
    return (content, slot) ->
        endpoint.apply(new ItemEndpoints(settings, content, slot, request, baseUrl));
  }

  private BiFunction<Content, Slot, Reply> schema(
      ReceivedRequest request, Function<SchemaEndpoints, Reply> endpoint) {
    return (content, slot) -> endpoint.apply(new SchemaEndpoints(content.schema, request, baseUrl));
  }

  /** One port stands for both hosts, so a key that is for preview alone selects it on either. */
  private Slot authorize(ReceivedRequest request, boolean previewHost) {
    boolean secure = carries(request, settings.secureKey());
    if (carries(request, settings.previewKey()) && (previewHost || !secure)) {
      return Slot.PREVIEW;
    }
    if (previewHost || (settings.secureKey() != null && !secure)) {
      throw new ApiError(
          401,
          ApiError.BAD_KEY,
          "Missing or invalid API key. Send a valid one in the Authorization header, after 'Bearer'.");
    }
    return Slot.PUBLISHED;
  }

  private static boolean carries(ReceivedRequest request, @Nullable String key) {
    String[] credentials = request.header("Authorization").orElse("").split(" +", 2);
    return credentials.length == 2
        && credentials[0].equalsIgnoreCase("Bearer")
        && credentials[1].equals(key);
  }

  private static boolean take(Deque<String> path, String segment) {
    return segment.equals(path.peek()) && path.remove(segment);
  }

  private static ApiError noRoute(ReceivedRequest request) {
    return new ApiError(
        404, ApiError.NO_ROUTE, "There is no endpoint at '" + request.path() + "'.");
  }
}
