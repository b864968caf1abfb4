package dev.deliverysdk.internal.wire;

import org.jspecify.annotations.Nullable;

/**
 * What a client adds to a request whose query has not decided otherwise.
 *
 * @param language null to leave the language to the API
 */
public record RequestDefaults(@Nullable String language, boolean preview) {
  private static final String WORKFLOW_STEP = "system.workflow_step";

  public Request apply(Request request) {
    Endpoint endpoint = request.endpoint();
    Request complete = request;
    if (language != null
        && (endpoint == Endpoint.ITEM || endpoint.listsItems())
        && request.parameter(Request.LANGUAGE) == null) {
      complete = complete.with(Request.LANGUAGE, language);
    }
    // Without this header, an editor who saves and reloads sees the previous draft.
    if (preview && endpoint != Endpoint.LANGUAGES && !endpoint.isSync()) {
      complete = complete.withHeader(Request.WAIT_FOR_NEW_CONTENT);
    }
    if (preview && endpoint.listsItems() && !choosesWorkflowSteps(request)) {
      complete = complete.with(WORKFLOW_STEP + "[neq]", "archived");
    }
    return complete;
  }

  private static boolean choosesWorkflowSteps(Request request) {
    return request.flags().contains(Request.Flag.INCLUDE_ARCHIVED)
        || request.parameters().stream().anyMatch(pair -> pair.name().startsWith(WORKFLOW_STEP));
  }
}
