package dev.deliverysdk.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryClientBuilder;
import dev.deliverysdk.retry.DeliveryRetryPolicy;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A scripted HTTP server on loopback. Unlike WireMock it works on the socket itself, so tests can
 * see when a connection ends and when exactly each request came.
 */
public final class Server implements AutoCloseable {
  public static final String ENVIRONMENT = "11111111-2222-3333-4444-55555555abcd";

  private final ServerSocket listener;
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final AtomicInteger connections = new AtomicInteger();
  private final List<Received> requests = new ArrayList<>();
  private final List<DeliveryClient> clients = new CopyOnWriteArrayList<>();
  private Deque<Answer> script = new ArrayDeque<>(List.of(Answer.note("hello")));

  /** A request, with header names in lower case. */
  public record Received(String method, String target, Map<String, String> headers, long nanos) {
    public String path() {
      return URI.create(target).getPath();
    }

    /** The decoded parameters, in order, each as {@code name=value} or a bare name. */
    public List<String> parameters() {
      String query = URI.create(target).getRawQuery();
      return query == null
          ? List.of()
          : Stream.of(query.split("&", -1)).map(pair -> URLDecoder.decode(pair, UTF_8)).toList();
    }

    public Optional<String> parameter(String name) {
      return parameters().stream()
          .filter(pair -> pair.startsWith(name + "="))
          .map(pair -> pair.substring(name.length() + 1))
          .findFirst();
    }
  }

  public Server() {
    try {
      listener = new ServerSocket(0, 1000, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    spawn(
        () -> {
          while (true) {
            Socket socket = listener.accept();
            connections.incrementAndGet();
            sockets.add(socket);
            spawn(() -> serve(socket));
          }
        });
  }

  /** Gives these answers in turn, and the last one from then on. */
  public synchronized void answer(Answer... answers) {
    script = new ArrayDeque<>(List.of(answers));
  }

  public URI url() {
    return URI.create("http://127.0.0.1:" + listener.getLocalPort());
  }

  /** A client with default settings, which closes with this server. */
  public DeliveryClient client() {
    return client(builder -> builder);
  }

  public DeliveryClient client(UnaryOperator<DeliveryClientBuilder> settings) {
    DeliveryClient client =
        settings.apply(DeliveryClient.builder().environmentId(ENVIRONMENT).baseUrl(url())).build();
    clients.add(client);
    return client;
  }

  /** The default policy, but with a backoff that tests need not wait for. */
  public static DeliveryRetryPolicy.Builder quickRetries() {
    return DeliveryRetryPolicy.builder().backoff(Duration.ofMillis(1), Duration.ofMillis(4));
  }

  public synchronized List<Received> requests() {
    return List.copyOf(requests);
  }

  public synchronized Received lastRequest() {
    return requests.get(requests.size() - 1);
  }

  /** The time between a request and the one before it. */
  public synchronized Duration gapBefore(int index) {
    return Duration.ofNanos(requests.get(index).nanos() - requests.get(index - 1).nanos());
  }

  public int connectionsEver() {
    return connections.get();
  }

  public int connectionsOpen() {
    return sockets.size();
  }

  public void dropConnections() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  @Override
  public void close() throws IOException {
    clients.forEach(DeliveryClient::close);
    listener.close();
    dropConnections();
  }

  private Void serve(Socket socket) throws IOException, InterruptedException {
    try (socket) {
      socket.setTcpNoDelay(true);
      BufferedReader in =
          new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        Map<String, String> headers = new HashMap<>();
        for (String header = in.readLine();
            header != null && !header.isEmpty();
            header = in.readLine()) {
          String[] parts = header.split(": ?", 2);
          headers.merge(
              parts[0].toLowerCase(Locale.ROOT), parts[1], (first, second) -> first + "," + second);
        }
        String[] words = line.split(" ", -1);
        Received request = new Received(words[0], words[1], headers, System.nanoTime());
        if (!next(request).send(request, socket)) {
          break;
        }
      }
      return null;
    } finally {
      sockets.remove(socket);
    }
  }

  private synchronized Answer next(Received request) {
    requests.add(request);
    return script.size() > 1 ? script.remove() : script.element();
  }

  /** The task keeps what it throws: a closed socket is how each of these threads ends. */
  static void spawn(Callable<Void> task) {
    Thread thread = new Thread(new FutureTask<>(task), "test-server");
    thread.setDaemon(true);
    thread.start();
  }
}
