package dev.deliverysdk.maven;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryClientBuilder;
import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.query.Query;
import java.net.URI;
import java.util.Optional;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.settings.Server;
import org.apache.maven.settings.Settings;
import org.apache.maven.settings.crypto.DefaultSettingsDecryptionRequest;
import org.apache.maven.settings.crypto.SettingsDecrypter;
import org.apache.maven.settings.crypto.SettingsDecryptionResult;
import org.jspecify.annotations.Nullable;

/**
 * A goal that asks the Delivery API. No parameter holds the key, as Maven's debug log shows them.
 */
@SuppressWarnings("NullAway.Init") // Maven sets the parameters.
abstract class EnvironmentMojo extends SchemaMojo {
  /** The environment's ID. */
  @Parameter(property = "delivery.environmentId", required = true)
  String environmentId;

  /** Another server to ask, such as a local one. The environment ID is appended. */
  @Parameter(property = "delivery.baseUrl")
  @Nullable String baseUrl;

  /** The environment variable that holds the API key. If it is not set, no key is sent. */
  @Parameter(property = "delivery.apiKeyVariable", defaultValue = "DELIVERY_API_KEY")
  String apiKeyVariable;

  /** The server in Maven's settings whose password is the API key, in place of the variable. */
  @Parameter(property = "delivery.serverId")
  @Nullable String serverId;

  /** Whether the key is a preview key, which also selects the preview host. */
  @Parameter(property = "delivery.preview", defaultValue = "false")
  boolean preview;

  @Parameter(defaultValue = "${settings}", readonly = true, required = true)
  Settings settings;

  @Inject SettingsDecrypter decrypter;

  final Schema fetchSchema() throws MojoFailureException {
    if (settings.isOffline() && baseUrl == null) {
      throw new MojoFailureException("Maven is offline, and this goal needs the Delivery API.");
    }
    try (DeliveryClient client = client()) {
      return new Schema(
          client.stream(Query.types().waitForNewContent()).toList(),
          Optional.of(client.stream(Query.taxonomies().waitForNewContent()).toList()));
    } catch (DeliveryException e) {
      boolean refused =
          e instanceof DeliveryApiException api && (api.status() == 401 || api.status() == 403);
      throw new MojoFailureException(
          "Cannot fetch the schema: " + e.getMessage() + (refused ? " " + whereKeysGo() : ""), e);
    }
  }

  private DeliveryClient client() {
    DeliveryClientBuilder builder = DeliveryClient.builder().environmentId(environmentId);
    if (baseUrl != null) {
      builder.baseUrl(URI.create(baseUrl.strip()));
    }
    String key = serverId != null ? keyFromSettings(serverId) : System.getenv(apiKeyVariable);
    if (key != null && !key.isBlank()) {
      return (preview ? builder.previewApiKey(key) : builder.secureApiKey(key)).build();
    }
    if (preview || serverId != null) {
      throw new IllegalArgumentException("There is no API key. " + whereKeysGo());
    }
    return builder.build();
  }

  private @Nullable String keyFromSettings(String id) {
    Server server = settings.getServer(id);
    if (server == null) {
      return null;
    }
    SettingsDecryptionResult decrypted =
        decrypter.decrypt(new DefaultSettingsDecryptionRequest(server));
    if (!decrypted.getProblems().isEmpty()) {
      throw new IllegalArgumentException(
          "Cannot decrypt the password of server \"" + id + "\". Check settings-security.xml.");
    }
    return decrypted.getServer().getPassword();
  }

  private String whereKeysGo() {
    if (serverId != null) {
      return "The key is the password of server \"" + serverId + "\" in Maven's settings.";
    }
    // Anything but a plain name may be the key itself, pasted in the wrong place.
    return apiKeyVariable.matches("\\w+")
        ? "The key is read from the environment variable " + apiKeyVariable + "."
        : "apiKeyVariable must be the name of an environment variable, not its value.";
  }
}
