package dev.deliverysdk.sample.web;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.crypto.factory.PasswordEncoderFactories;
import org.springframework.security.provisioning.InMemoryUserDetailsManager;
import org.springframework.stereotype.Component;

/** The one account, {@code editor}. It exists only if {@code magazine.editor-password} is set. */
@Component
class EditorAccount {
  static final String ROLE = "EDITOR";

  private final String password;

  EditorAccount(@Value("${magazine.editor-password:}") String password) {
    this.password = password;
  }

  boolean exists() {
    return !password.isBlank();
  }

  UserDetailsService users() {
    if (!exists()) {
      return new InMemoryUserDetailsManager();
    }
    String hash = PasswordEncoderFactories.createDelegatingPasswordEncoder().encode(password);
    return new InMemoryUserDetailsManager(
        User.withUsername("editor").password(hash).roles(ROLE).build());
  }
}
