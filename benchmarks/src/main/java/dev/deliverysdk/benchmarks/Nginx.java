package dev.deliverysdk.benchmarks;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryClientBuilder;
import java.io.File;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** nginx in its own process on loopback, with TLS 1.3 and HTTP/2. */
final class Nginx implements AutoCloseable {
  private static final String PASSWORD = "for-benchmarks";
  private static final String CONFIG =
      """
      daemon off;
      master_process off;
      pid nginx.pid;
      events { worker_connections 4096; }
      http {
        access_log off;
        client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
        default_type application/json;
        ssl_protocols TLSv1.3;
        ssl_certificate key.pem;
        ssl_certificate_key key.pem;
        %s
        server {
          listen 127.0.0.1:%d ssl http2 backlog=4096;
          location / { %s }
        }
      }
      """;

  final int port;
  final SSLContext trust;

  private final Path folder = Files.createTempDirectory("nginx");
  private final Process process;

  /** Serves what is {@linkplain #publish published}, already zipped, as a CDN does. */
  static Nginx servingFiles() throws Exception {
    // The JDK's client fails the calls that a GOAWAY turns away, so this server sends none.
    return new Nginx("keepalive_requests 100000000;", "root .; gzip_static on;");
  }

  /** Passes requests on unchanged, and ends each connection with a GOAWAY after 200 of them. */
  static Nginx inFrontOf(URI server) throws Exception {
    return new Nginx(
        "keepalive_requests 200; upstream api { server %s; keepalive 64; }"
            .formatted(server.getAuthority()),
        """
        proxy_pass http://api; proxy_http_version 1.1; proxy_set_header Connection "";
        proxy_buffering off; proxy_next_upstream off;""");
  }

  static Optional<Path> program() {
    return Stream.of((System.getenv("PATH") + ":/usr/sbin").split(File.pathSeparator))
        .map(folder -> Path.of(folder, "nginx"))
        .filter(Files::isExecutable)
        .findFirst();
  }

  private Nginx(String http, String location) throws Exception {
    Path program =
        program()
            .orElseThrow(
                () ->
                    new IllegalStateException(
                        "This benchmark needs nginx. On Debian: apt-get install nginx"));
    trust = makeCertificate();
    try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Files.writeString(folder.resolve("nginx.conf"), CONFIG.formatted(http, port, location));
    Path log = folder.resolve("error.log");
    process =
        new ProcessBuilder(
                program.toString(), "-p", folder.toString(), "-c", "nginx.conf", "-e", "stderr")
            .redirectError(log.toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    while (!isListening()) {
      if (!process.isAlive()) {
        throw new IllegalStateException("nginx did not start: " + Files.readString(log));
      }
      Thread.sleep(10);
    }
  }

  /** Returns the path that, as a base URL's, has this JSON as its listing of items. */
  String publish(String name, String json) throws IOException {
    Path environment = Files.createDirectories(folder.resolve(name).resolve(Loopback.ENVIRONMENT));
    Files.write(environment.resolve("items.gz"), Fiction.zip(json));
    return "/" + name;
  }

  static URI url(int port, String path) {
    return URI.create("https://127.0.0.1:" + port + path);
  }

  DeliveryClientBuilder client(URI url) {
    return DeliveryClient.builder()
        .environmentId(Loopback.ENVIRONMENT)
        .baseUrl(url)
        .sslContext(trust);
  }

  @Override
  public void close() throws IOException {
    process.destroy();
    process.onExit().join();
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    }
  }

  private boolean isListening() throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (ConnectException notYet) {
      return false;
    }
  }

  private SSLContext makeCertificate()
      throws IOException, InterruptedException, GeneralSecurityException {
    Path keytool = Path.of(System.getProperty("java.home"), "bin", "keytool");
    String arguments =
        "-genkeypair -keyalg EC -dname CN=benchmarks -ext SAN=IP:127.0.0.1 -alias key"
            + " -keystore keys.p12 -storepass "
            + PASSWORD;
    new ProcessBuilder(
            Stream.concat(Stream.of(keytool.toString()), Stream.of(arguments.split(" "))).toList())
        .directory(folder.toFile())
        .start()
        .waitFor();
    KeyStore keys =
        KeyStore.getInstance(folder.resolve("keys.p12").toFile(), PASSWORD.toCharArray());
    Files.writeString(
        folder.resolve("key.pem"),
        pem("CERTIFICATE", keys.getCertificate("key").getEncoded())
            + pem("PRIVATE KEY", keys.getKey("key", PASSWORD.toCharArray()).getEncoded()));
    TrustManagerFactory trusted =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trusted.init(keys);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trusted.getTrustManagers(), null);
    return context;
  }

  private static String pem(String kind, byte[] bytes) {
    return "-----BEGIN %s-----\n%s\n-----END %s-----\n"
        .formatted(kind, Base64.getMimeEncoder().encodeToString(bytes), kind);
  }
}
