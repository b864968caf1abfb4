package dev.deliverysdk.spring;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.context.request.async.CallableProcessingInterceptor;
import org.springframework.web.context.request.async.WebAsyncUtils;
import org.springframework.web.util.WebUtils;

/**
 * Gives a servlet request its {@link RequestQueries}, in each of its dispatches. A forward is one
 * of them, because the container takes no more of the body once that has returned.
 */
final class ServletQueriesFilter extends HttpFilter {
  private static final long serialVersionUID = 1L;

  private final @Nullable String tagHeader;

  ServletQueriesFilter(@Nullable String tagHeader) {
    this.tagHeader = tagHeader;
  }

  @Override
  public void init() {
    RequestQueries.propagate();
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws ServletException, IOException {
    RequestQueries queries = queriesOf(request);
    // An async dispatch or a forward goes on with the same body, and an error page starts anew.
    HeldResponse earlier =
        request.getDispatcherType() == DispatcherType.ERROR
            ? null
            : WebUtils.getNativeResponse(response, HeldResponse.class);
    HeldResponse held = earlier != null ? earlier : new HeldResponse(request, response, queries);
    Runnable leave = queries.enter();
    try {
      if (earlier != null) {
        chain.doFilter(request, response);
      } else {
        chain.doFilter(asyncThrough(held, request), held);
      }
    } finally {
      leave.run();
    }
    held.dispatchEnded();
  }

  /** A plain {@code startAsync()} would hand out the container's own response, with no marks. */
  private static HttpServletRequest asyncThrough(HeldResponse held, HttpServletRequest request) {
    return new HttpServletRequestWrapper(request) {
      @Override
      public AsyncContext startAsync() {
        return startAsync(this, held);
      }
    };
  }

  private RequestQueries queriesOf(HttpServletRequest request) {
    if (request.getAttribute(RequestQueries.KEY) instanceof RequestQueries queries) {
      return queries;
    }
    RequestQueries queries = new RequestQueries(tagHeader);
    request.setAttribute(RequestQueries.KEY, queries);
    WebAsyncUtils.getAsyncManager(request)
        .registerCallableInterceptor(RequestQueries.KEY, new OnCallablesThread(queries));
    return queries;
  }

  /** Follows the request to the thread that runs a controller's {@code Callable}. */
  private static final class OnCallablesThread implements CallableProcessingInterceptor {
    private final RequestQueries queries;
    private volatile Runnable leave = () -> {};

    OnCallablesThread(RequestQueries queries) {
      this.queries = queries;
    }

    @Override
    public <T> void preProcess(NativeWebRequest request, Callable<T> task) {
      leave = queries.enter();
    }

    @Override
    public <T> void postProcess(
        NativeWebRequest request, Callable<T> task, @Nullable Object result) {
      leave.run();
    }
  }
}
