package dev.deliverysdk.sample.web;

import dev.deliverysdk.sample.content.Edition;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.LocaleResolver;

/** Takes the language from the path alone, so that one URL always shows one language. */
@Component("localeResolver")
class PathLocaleResolver implements LocaleResolver {
  static Edition edition(HttpServletRequest request) {
    return Edition.at(
        request.getAttribute(RequestDispatcher.ERROR_REQUEST_URI) instanceof String failed
            ? failed
            : request.getRequestURI());
  }

  @Override
  public Locale resolveLocale(HttpServletRequest request) {
    return edition(request).locale();
  }

  @Override
  public void setLocale(
      HttpServletRequest request, @Nullable HttpServletResponse response, @Nullable Locale locale) {
    throw new UnsupportedOperationException("The path sets the language");
  }
}
