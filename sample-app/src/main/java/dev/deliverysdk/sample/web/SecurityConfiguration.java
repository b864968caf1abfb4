package dev.deliverysdk.sample.web;

import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.web.SecurityFilterChain;

/** All pages are public. Signing in changes only which client they read from. */
@Configuration(proxyBeanMethods = false)
class SecurityConfiguration {
  /** No scripts but the site's own. Images may also come from the CMS's asset host. */
  private static final String CONTENT_POLICY =
      "default-src 'self'; img-src 'self' https:; base-uri 'none'; form-action 'self'";

  @Bean
  SecurityFilterChain security(HttpSecurity http) {
    return http.formLogin(login -> login.loginPage("/sign-in").defaultSuccessUrl("/", true))
        .logout(logout -> logout.logoutUrl("/sign-out").logoutSuccessUrl("/"))
        .headers(
            headers ->
                headers.contentSecurityPolicy(policy -> policy.policyDirectives(CONTENT_POLICY)))
        .build();
  }

  // Even with no account: without this bean, Spring Boot would make up a user.
  @Bean
  UserDetailsService users(EditorAccount account) {
    return account.users();
  }
}
