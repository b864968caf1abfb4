package dev.deliverysdk.sample.web;

import org.springframework.core.env.Environment;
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

  // Not @Value, which would evaluate a password that holds #{...}.
  EditorAccount(Environment environment) {
    // A file of secrets ends in a line break, which nobody can type into the form.
    this.password = environment.getProperty("magazine.editor-password", "").strip();
  }

  boolean exists() {
    return !password.isEmpty();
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
