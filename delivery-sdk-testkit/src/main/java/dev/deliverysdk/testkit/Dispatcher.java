package dev.deliverysdk.testkit;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes each request through the faults, the CDN and the rate limits to the API. */
record Dispatcher(
    Router router, AssetFiles assets, Faults faults, @Nullable Cdn cdn, Journal journal) {
  Reply dispatch(ReceivedRequest request) {
    Reply reply = request.method().equals("OPTIONS") ? preflight(request) : answer(request);
    return reply
        .with("Access-Control-Allow-Origin", "*")
        .with(
            "Access-Control-Expose-Headers",
            "X-Continuation, X-Request-Charge, X-Cache, X-Stale-Content, Retry-After, Date");
  }

  private Reply answer(ReceivedRequest request) {
    List<String> path = Urls.segments(request.path());
    // Assets have a host of their own in the real service, with no key and no rate limit.
    if (!path.isEmpty() && path.get(0).equals(AssetFiles.PATH)) {
      return orError(() -> assets.serve(path.subList(1, path.size())));
    }
    return faults.apply(request, limit -> throughCdn(request, limit), () -> journal.add(request));
  }

  private Reply throughCdn(ReceivedRequest request, RateLimit limit) {
    Supplier<Reply> api = () -> orError(() -> router.answer(request));
    if (cdn == null) {
      return charged(limit, api);
    }
    Reply current = api.get();
    return cdn.serve(request, current, () -> charged(limit, () -> current));
  }

  private Reply charged(RateLimit limit, Supplier<Reply> answer) {
    journal.charge();
    return limit
        .admit()
        .map(wait -> Fault.status(429).retryAfter(wait))
        .orElse(Fault.NONE)
        .applyTo(answer);
  }

  private static Reply preflight(ReceivedRequest request) {
    return new Reply(204, Map.of("Access-Control-Allow-Methods", "GET, POST"), new byte[0])
        .with(
            "Access-Control-Allow-Headers",
            request.header("Access-Control-Request-Headers").orElse("*"));
  }

  private static Reply orError(Supplier<Reply> answer) {
    try {
      return answer.get();
    } catch (ApiError error) {
      return error.reply();
    }
  }
}
