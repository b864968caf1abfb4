package dev.deliverysdk.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;

/** Makes keys for local TLS servers. */
public final class Certificates {
  private Certificates() {}

  /** Writes a PKCS12 store with a self-signed certificate for 127.0.0.1. */
  public static void selfSigned(Path file, String password)
      throws IOException, InterruptedException {
    Process keytool =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=test",
                "-ext",
                "SAN=IP:127.0.0.1",
                "-keystore",
                file.toString(),
                "-storepass",
                password)
            .start();
    assertThat(keytool.waitFor()).isZero();
  }
}
