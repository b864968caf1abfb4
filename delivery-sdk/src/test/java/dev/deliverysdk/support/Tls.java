package dev.deliverysdk.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import javax.net.ssl.SSLContext;
import org.apache.hc.core5.ssl.SSLContexts;

/** One self-signed certificate for 127.0.0.1, made once for all tests. */
public final class Tls {
  public static final String PASSWORD = "for-tests";
  public static final Path KEYS;

  /** Both presents the certificate and trusts it. */
  public static final SSLContext CONTEXT;

  static {
    try {
      Path folder = Files.createTempDirectory("tls");
      KEYS = folder.resolve("keys.p12");
      folder.toFile().deleteOnExit();
      KEYS.toFile().deleteOnExit();
      Certificates.selfSigned(KEYS, PASSWORD);
      char[] password = PASSWORD.toCharArray();
      CONTEXT =
          SSLContexts.custom()
              .loadTrustMaterial(KEYS.toFile(), password)
              .loadKeyMaterial(KEYS.toFile(), password, password)
              .build();
    } catch (IOException | InterruptedException | GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private Tls() {}
}
