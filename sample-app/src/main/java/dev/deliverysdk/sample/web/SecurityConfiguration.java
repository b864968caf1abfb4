package dev.deliverysdk.sample.web;

import dev.deliverysdk.sample.content.Edition;
import dev.deliverysdk.spring.DeliveryAutoConfiguration;
import dev.deliverysdk.spring.PreviewRule;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Objects;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.security.crypto.password.Pbkdf2PasswordEncoder;
import org.springframework.security.web.SecurityFilterChain;

/** All pages are public. Signing in changes only which client they read from. */
@Configuration(proxyBeanMethods = false)
class SecurityConfiguration {
  /** No scripts but the site's own. Images come from whichever host the CMS names. */
  private static final String CONTENT_POLICY =
      "default-src 'self'; img-src *; base-uri 'none'; form-action 'self'";

  @Bean
  SecurityFilterChain security(HttpSecurity http) {
    http.formLogin(
        login ->
            login
                .loginPage("/sign-in")
                .successHandler(
                    (request, response, editor) -> response.sendRedirect(back(request, "/")))
                .failureHandler(
                    (request, response, failure) ->
                        response.sendRedirect(back(request, "/sign-in?error"))));
    // Unless a cookie changes, the Back button restores even a no-store page with its draft.
    http.logout(
        logout ->
            logout
                .logoutUrl("/sign-out")
                .deleteCookies("JSESSIONID")
                .logoutSuccessHandler(
                    (request, response, editor) -> response.sendRedirect(back(request, "/"))));
    http.csrf(csrf -> csrf.csrfTokenRepository(new LastingTokens()));
    http.headers(
        headers ->
            headers.contentSecurityPolicy(policy -> policy.policyDirectives(CONTENT_POLICY)));
    return http.build();
  }

  /** Only here are drafts let out. */
  @Bean
  PreviewRule editorsSeeDrafts(EditorAccount account, BeanFactory beans) {
    if (account.exists() && !beans.containsBean(DeliveryAutoConfiguration.PREVIEW_CLIENT)) {
      throw new IllegalStateException(
          "magazine.editor-password is set, but drafts need delivery.preview-api-key too.");
    }
    return request ->
        request.isUserInRole(EditorAccount.ROLE)
            && request.getAttribute(ErrorPages.WITHOUT_DRAFTS) == null;
  }

  // Not the usual bcrypt, which refuses a password of more than 72 bytes.
  @Bean
  PasswordEncoder passwordEncoder() {
    return Pbkdf2PasswordEncoder.defaultsForSpringSecurity_v5_8();
  }

  // Even with no account: without this bean, Spring Boot would make up a user.
  @Bean
  UserDetailsService users(EditorAccount account, PasswordEncoder encoder) {
    return account.users(encoder);
  }

  /** A path in the edition that the form was sent from. */
  private static String back(HttpServletRequest request, String path) {
    return Edition.at(Objects.toString(request.getParameter("from"), "/")).path(path);
  }
}
