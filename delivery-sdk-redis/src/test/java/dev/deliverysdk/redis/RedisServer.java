package dev.deliverysdk.redis;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Function;
import java.util.stream.Stream;

/** A real {@code redis-server} on loopback, which a test can kill and start again. */
final class RedisServer implements AutoCloseable {
  private static final String PROGRAM = "redis-server";

  private final Path folder;
  private final int port;
  private final RedisClient admin;
  private Process process;

  RedisServer(Path folder) throws IOException {
    this.folder = folder;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    admin = RedisClient.create(uri());
    admin.setOptions(ClientOptions.builder().autoReconnect(false).build());
    start();
  }

  static void assumeInstalled() {
    boolean installed =
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, PROGRAM)));
    String message = PROGRAM + " is not on the PATH. Install it to run the Redis tests.";
    if (!installed && Boolean.getBoolean("tools.required")) {
      throw new AssertionError(message);
    }
    assumeTrue(installed, message);
  }

  String uri() {
    return "redis://127.0.0.1:" + port;
  }

  String uri(String user, String password) {
    return "redis://" + user + ":" + password + "@127.0.0.1:" + port;
  }

  /** Starts it, from the last snapshot if a test saved one. */
  void start() throws IOException {
    process =
        new ProcessBuilder(PROGRAM, "--bind", "127.0.0.1", "--port", "" + port, "--save", "")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start();
    await()
        .pollInterval(Duration.ofMillis(10))
        .ignoreExceptions()
        .until(() -> run(RedisCommands::dbsize) >= 0);
  }

  void kill() {
    process.destroyForcibly().onExit().join();
  }

  <T> T run(Function<RedisCommands<String, String>, T> commands) {
    try (StatefulRedisConnection<String, String> connection = admin.connect()) {
      return commands.apply(connection.sync());
    }
  }

  @Override
  public void close() {
    kill();
    admin.shutdown(Duration.ZERO, Duration.ofSeconds(5));
  }
}
