package dev.deliverysdk.sample.web;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.security.web.csrf.CookieCsrfTokenRepository;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.security.web.csrf.CsrfTokenRepository;

/**
 * Keeps the forms' token in a cookie that outlasts the session, and signing in and out. So a form
 * that was left open still works, and so does the second half of a double click.
 */
class LastingTokens implements CsrfTokenRepository {
  private final CsrfTokenRepository cookie = new CookieCsrfTokenRepository();

  @Override
  public CsrfToken generateToken(HttpServletRequest request) {
    return cookie.generateToken(request);
  }

  @Override
  public @Nullable CsrfToken loadToken(HttpServletRequest request) {
    return cookie.loadToken(request);
  }

  /** Spring Security saves null to delete the token. */
  @Override
  public void saveToken(
      @Nullable CsrfToken token, HttpServletRequest request, HttpServletResponse response) {
    if (token != null) {
      cookie.saveToken(token, request, response);
    }
  }
}
