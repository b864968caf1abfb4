package dev.deliverysdk.sample.web;

import java.util.Objects;
import java.util.stream.StreamSupport;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.env.OriginTrackedMapPropertySource;
import org.springframework.core.env.Environment;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.security.provisioning.InMemoryUserDetailsManager;
import org.springframework.stereotype.Component;

/** The one account, {@code editor}. It exists only if {@code magazine.editor-password} is set. */
@Component
class EditorAccount {
  static final String ROLE = "EDITOR";
  private static final ConfigurationPropertyName SETTING =
      ConfigurationPropertyName.of("magazine.editor-password");

  private final String password;

  // Spring's usual ways to read a setting expand ${...}, and print the value if they can't.
  EditorAccount(Environment environment) {
    this.password =
        StreamSupport.stream(ConfigurationPropertySources.get(environment).spliterator(), false)
            .map(source -> source.getConfigurationProperty(SETTING))
            .filter(Objects::nonNull)
            .findFirst()
            .map(EditorAccount::asTyped)
            .orElse("");
  }

  private static String asTyped(ConfigurationProperty setting) {
    // A file of secrets ends in a line break, which nobody can type into the form.
    String password = setting.getValue().toString().strip();
    // In a settings file it is surely meant as a placeholder, and must not become the password.
    if (password.contains("${")
        && setting.getSource() != null
        && setting.getSource().getUnderlyingSource() instanceof OriginTrackedMapPropertySource) {
      throw new IllegalStateException(
          SETTING + " takes no placeholder. Set MAGAZINE_EDITOR_PASSWORD instead.");
    }
    return password;
  }

  boolean exists() {
    return !password.isEmpty();
  }

  UserDetailsService users(PasswordEncoder encoder) {
    if (!exists()) {
      return new InMemoryUserDetailsManager();
    }
    return new InMemoryUserDetailsManager(
        User.withUsername("editor").password(encoder.encode(password)).roles(ROLE).build());
  }
}
