package dev.deliverysdk.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.webhook.WebhookException.Reason;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a webhook request came from the CMS, and reads its changes. Immutable and
 * thread-safe.
 *
 * <pre>{@code
 * cache.invalidate(WebhookVerifier.of(secret).read(bodyBytes, signatureHeader));
 * }</pre>
 *
 * <p>The signature covers no time, so a request can be replayed, and the CMS itself may send one
 * twice. That is harmless for invalidation; make anything else that you do idempotent.
 */
public final class WebhookVerifier {
  /** The request header that holds the signature. */
  public static final String SIGNATURE_HEADER = "X-Kontent-ai-Signature";

  private static final String ALGORITHM = "HmacSHA256";

  private final List<SecretKeySpec> keys;

  private WebhookVerifier(List<SecretKeySpec> keys) {
    this.keys = keys;
  }

  /**
   * Takes the secret of each webhook as the CMS shows it, and accepts a request signed with any of
   * them. White space around a secret is ignored.
   *
   * @throws IllegalArgumentException if there is none, or if one is blank, since anybody could then
   *     sign a request
   */
  public static WebhookVerifier of(String... secrets) {
    return of(List.of(secrets));
  }

  /** The same as {@link #of(String...)}, for a collection. */
  public static WebhookVerifier of(Collection<String> secrets) {
    if (secrets.isEmpty() || secrets.stream().anyMatch(String::isBlank)) {
      throw new IllegalArgumentException(
          "The webhook secret is blank. Copy it from the webhook's settings in Kontent.ai.");
    }
    return new WebhookVerifier(
        secrets.stream()
            .map(secret -> new SecretKeySpec(secret.strip().getBytes(UTF_8), ALGORITHM))
            .toList());
  }

  /**
   * Checks the signature in constant time, and only then parses the body.
   *
   * @param body the bytes exactly as received; JSON that was parsed and written again won't match
   * @param signature the value of {@link #SIGNATURE_HEADER}, or null if the request had none
   * @return the changes, in order; a new kind of object is a {@link ContentChange.Unknown}
   * @throws WebhookException if the signature is missing or wrong, or the body is not a webhook's
   */
  public List<ContentChange> read(byte[] body, @Nullable String signature) {
    if (signature == null || signature.isBlank()) {
      throw new WebhookException(
          Reason.MISSING_SIGNATURE, "The request has no " + SIGNATURE_HEADER + " header.");
    }
    byte[] claimed = signature.strip().getBytes(UTF_8);
    if (keys.stream().noneMatch(key -> MessageDigest.isEqual(sign(body, key), claimed))) {
      throw new WebhookException(
          Reason.BAD_SIGNATURE,
          "The signature does not match the body. Check the secret, and pass the body's bytes exactly as received.");
    }
    return Notifications.read(body);
  }

  private static byte[] sign(byte[] body, SecretKeySpec key) {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(key);
      return Base64.getEncoder().encode(mac.doFinal(body));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JVM cannot compute " + ALGORITHM, e);
    }
  }
}
