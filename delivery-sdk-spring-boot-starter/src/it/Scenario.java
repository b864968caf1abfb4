import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Runs the built applications against a loopback API that throttles and zips, and a Redis. */
public class Scenario {
  static final String KEY = "made-up-api-key";
  static final String PREVIEW_KEY = "made-up-preview-key";
  static final String SECRET = "made-up-webhook-secret";
  static final String TRACE = "0123456789abcdef0123456789abcdef";
  static final String SYSTEM =
      """
      "system":{"id":"5b0c7e1a-93d2-4f60-8a11-2c7d9e40b6f3","name":"Hello","codename":"hello",
      "language":"en","type":"note","last_modified":"2026-03-02T08:00:55Z"}""";
  static final String AOT = "-Dspring.aot.enabled=true";
  static final List<String> SITES = List.of("servlet", "reactive", "aot", "aot-unset");
  static final Duration PATIENCE = Duration.ofMinutes(3);
  static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  static final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  static final List<Process> processes = new ArrayList<>();
  static final AtomicInteger requests = new AtomicInteger();
  static final AtomicInteger throttles = new AtomicInteger();
  static volatile String title = "first";
  static Path folder;
  static HttpServer api;

  public static void main(String[] arguments) throws Exception {
    folder = Path.of(arguments[0]);
    api = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
    api.createContext("/", Scenario::answer);
    api.start();
    try {
      bareApplication();
      sites();
    } catch (Exception | AssertionError failure) {
      System.err.println(log("bare"));
      for (String site : SITES) {
        System.err.println(log(site));
      }
      throw failure;
    } finally {
      for (Process process : processes) {
        process.destroyForcibly().waitFor();
      }
      api.stop(0);
    }
  }

  static void bareApplication() throws Exception {
    Process job = application("bare", "bare", Map.of());
    check("the bare application ends", job.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS));
    check("it reads a gzip reply", job.exitValue() == 0 && log("bare").contains("Title: first"));

    job = application("bare", "bare", Map.of(), "-Ddelivery.secure-api-kye=" + KEY);
    check("a misspelt setting ends it", job.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS));
    check("it names the right one", log("bare").contains("Did you mean delivery.secure-api-key?"));
    check("it quotes no key", !log("bare").contains(KEY));
  }

  static void sites() throws Exception {
    int redis = freePort();
    start(
        "redis",
        List.of("redis-server", "--bind", "127.0.0.1", "--port", "" + redis, "--save", ""),
 Map.of());
    await("Redis starts", () -> log("redis").contains("Ready to accept"));
    Map<String, String> settings =
        Map.of(
            "WEBHOOK_SECRET", "made-up-other-secret",
            "SECOND_WEBHOOK_SECRET", SECRET,
            "PREVIEW_KEY", PREVIEW_KEY,
            "CACHE_FOR", "1h",
            "REDIS_URL", "redis://127.0.0.1:" + redis,
            "TAG_HEADER", "Surrogate-Key",
            "RICH_TEXT", "html");
    application("servlet", "servlet", settings);
    application("reactive", "reactive", settings, "-Dspring.reactor.context-propagation=auto");
    application("aot", "servlet", settings, AOT);
    application("aot-unset", "servlet", Map.of(), AOT);
    for (String site : SITES) {
      await(site + " starts", () -> log(site).matches("(?s).*(Started Site|FAILED|run failed).*"));
    }
    check("the first text is served", get("servlet", "/note").equals("Note[title=first]"));
    edit("servlet", "reactive");
    edit("reactive", "aot");
    edit("aot", "servlet");
    for (String site : List.of("servlet", "reactive", "aot")) {
      results(site);
      actuator(site);
    }
    check("Redis serves the other sites", counts("reactive", "cache_store_hits_total") && counts("aot", "cache_store_hits_total"));
    aheadOfTime();
  }

  static void results(String site) throws Exception {
    String html = "<p>Once</p><aside>Inset</aside>";
    check("a template renders rich text", get(site, "/story").contains("<main>" + html + "</main>"));
    for (String path : List.of("/story.json", "/item.json", "/page.json")) {
      String json = get(site, path);
      check(path + " has rendered rich text", json.contains('"' + html + '"'));
      check(path + " is small and whole", json.length() < 4000 && json.endsWith("}"));
    }

    HttpResponse<String> page = send(site, "/story.json");
    check("a visitor sees no draft", page.body().contains("Published"));
    check("a page may be kept", page.headers().firstValue("Cache-Control").isEmpty());
    check("a page has tags", page.headers().firstValue("Surrogate-Key").isPresent());
    check(
        "an injected client's queries give tags",
        send(site, "/note").headers().firstValue("Surrogate-Key").isPresent());
    HttpResponse<String> draft = send(site, "/story.json?editor");
    check("an editor sees the draft", draft.body().contains("Draft"));
    check("no cache keeps it", isPrivate(draft));
  }

  /** The same build also runs with none of the settings, and then has none of the features. */
  static void aheadOfTime() throws Exception {
    check("the run is AOT-processed", log("aot").contains("Starting AOT-processed"));
    requests.set(0);
    get("aot-unset", "/note");
    get("aot-unset", "/note");
    check("there is no cache", requests.get() == 2);
    check("there is no webhook", webhook("aot-unset", SECRET) == 404);
    for (String path : List.of("/story.json", "/item.json", "/page.json")) {
      check(path + " has Portable Text", get("aot-unset", path).contains("\"_type\":\"block\""));
    }

    StringBuilder hints = new StringBuilder();
    try (Stream<Path> files = Files.walk(folder.resolve("servlet/target/spring-aot/main/resources"))) {
      for (Path file : files.filter(it -> it.toString().endsWith(".json")).toList()) {
        hints.append(Files.readString(file));
      }
    }
    for (String type : List.of("example.Site$Note", "caffeine.cache.SSMW")) {
      check("there are hints for " + type, hints.toString().contains(type));
    }
  }

  /** One site hears of an edit and fetches it through a throttle. Redis tells the other. */
  static void edit(String site, String other) throws Exception {
    get(other, "/note");
    title = "caf\u00e9 for " + site;
    String edited = "Note[title=" + title + "]";
    check("a forged webhook is refused", webhook(site, "another secret") == 401);
    check("the cache keeps the old text", !get(site, "/note").equals(edited));
    check("a signed webhook is accepted", webhook(site, SECRET) == 200);
    check("its event is published", log(site).contains("Changed: hello"));

    throttles.set(1);
    HttpResponse<String> meanwhile = send(site, "/note");
    check("the old text stands in, and is not kept", meanwhile.body().equals(edited) || isPrivate(meanwhile));
    await("a throttled call is retried", () -> get(site, "/note").equals(edited));
    check("the retry is in the page's trace", log(site).contains("Attempt 2 in trace " + TRACE));
    await("the other site shows the edit", () -> get(other, "/note").equals(edited));
  }

  static boolean isPrivate(HttpResponse<?> page) {
    return page.headers().allValues("Cache-Control").equals(List.of("private, no-store"));
  }

  static boolean counts(String site, String meter) throws Exception {
    return Pattern.compile("(?m)^delivery_" + meter + "\\S* [1-9]").matcher(get(site, "/actuator/prometheus")).find();
  }

  static void actuator(String site) throws Exception {
    for (String meter :
        List.of(
            "call_seconds_count",
            "attempts_seconds_count",
            "waits_seconds_count",
            "throttles_total",
            "cache_hits_total")) {
      check(meter + " counts", counts(site, meter));
    }
    check("no tag has a codename", !get(site, "/actuator/prometheus").contains("hello"));
    for (String text : List.of(get(site, "/actuator/env"), get(site, "/actuator/configprops"))) {
      check("Actuator shows values", text.contains("11111111-"));
      check("Actuator hides keys", !text.contains("made-up"));
    }
    check("the log has no key", !log(site).contains("made-up"));
  }

  static void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      requests.incrementAndGet();
      String key = exchange.getRequestHeaders().getFirst("Authorization").substring("Bearer ".length());
      if (!List.of(KEY, PREVIEW_KEY).contains(key)) {
        exchange.sendResponseHeaders(401, -1);
      } else if (throttles.getAndSet(0) > 0) {
        exchange.getResponseHeaders().add("Retry-After", "1");
        exchange.sendResponseHeaders(429, -1);
      } else {
        exchange.getResponseHeaders().add("Content-Encoding", "gzip");
        exchange.sendResponseHeaders(200, 0);
        try (var zip = new GZIPOutputStream(exchange.getResponseBody())) {
          zip.write(content(exchange.getRequestURI().getPath(), key.equals(PREVIEW_KEY)).getBytes(UTF_8));
        }
      }
    }
  }

  static String content(String path, boolean draft) {
    String note =
        """
        {%s,"elements":{"title":{"type":"text","name":"Title","value":"%s"}}}""";
    if (path.endsWith("/hello")) {
      return "{\"item\":" + note.formatted(SYSTEM, title) + ",\"modular_content\":{}}";
    }
    String story =
        """
        {%s,"elements":{"title":{"type":"text","name":"Title","value":"%s"},
        "related":{"type":"modular_content","name":"Related","value":["tale"]},
        "body":{"type":"rich_text","name":"Body","images":{},"links":{},"modular_content":["inset"],
        "value":"<p>Once</p><object type='application/kenticocloud' data-type='item' \
        data-rel='component' data-codename='inset'></object>"}}}"""
            .formatted(
                SYSTEM.replace("hello", "tale").replace("note", "story").replace("5b0c", "6b0c"),
                draft ? "Draft" : "Published");
    String inset = note.formatted(SYSTEM.replace("hello", "inset").replace("5b0c", "7b0c"), "Inset");
    String envelope =
        path.endsWith("/items")
            ? "\"items\":[%s],\"pagination\":{\"skip\":0,\"limit\":1,\"count\":1,\"next_page\":\"more\"}"
            : "\"item\":%s";
    return ("{" + envelope + ",\"modular_content\":{\"tale\":%s,\"inset\":%s}}")
        .formatted(story, story, inset);
  }

  static int webhook(String site, String secret) throws Exception {
    String notification =
        """
        {"notifications":[{"data":{%s},
        "message":{"object_type":"content_item","action":"published","delivery_slot":"published"}}]}""";
    byte[] body = notification.formatted(SYSTEM).getBytes(UTF_8);
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
    HttpRequest.Builder request =
        request(site, "/webhooks/delivery")
            .header("X-Kontent-ai-Signature", Base64.getEncoder().encodeToString(mac.doFinal(body)))
            .POST(HttpRequest.BodyPublishers.ofByteArray(body));
    return http.send(request.build(), HttpResponse.BodyHandlers.discarding()).statusCode();
  }

  static String get(String site, String path) throws Exception {
    return send(site, path).body();
  }

  static HttpResponse<String> send(String site, String path) throws Exception {
    HttpRequest.Builder request =
        request(site, path).header("traceparent", "00-" + TRACE + "-0123456789abcdef-01");
    HttpResponse<String> response =
        http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    check(site + path + " answers 200", response.statusCode() == 200);
    return response;
  }

  static HttpRequest.Builder request(String site, String path) throws IOException {
    Matcher port = Pattern.compile("started on port (\\d+)").matcher(log(site));
    check(site + " logs its port", port.find());
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port.group(1) + path))
        .timeout(PATIENCE);
  }

  static Process application(
      String name, String module, Map<String, String> variables, String... options)
      throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command = new ArrayList<>(List.of(java, "-XX:TieredStopAtLevel=1"));
    command.addAll(List.of(options));
    command.addAll(List.of("-jar", module + "/target/" + module + "-1.jar"));
    return start(name, command, variables);
  }

  static Process start(String name, List<String> command, Map<String, String> variables)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve(name + ".log").toFile());
    Map<String, String> environment = builder.environment();
    environment.clear();
    environment.put("DELIVERY_ENVIRONMENT_ID", "11111111-2222-3333-4444-555555555555");
    environment.put("DELIVERY_BASE_URL", "http://127.0.0.1:" + api.getAddress().getPort());
    environment.put("DELIVERY_SECURE_API_KEY", KEY + "\n");
    environment.putAll(variables);
    Process process = builder.start();
    processes.add(process);
    return process;
  }

  static String log(String name) throws IOException {
    Path file = folder.resolve(name + ".log");
    return Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
  }

  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, LOOPBACK)) {
      return socket.getLocalPort();
    }
  }

  static void await(String claim, Callable<Boolean> holds) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!holds.call()) {
      check(claim, Instant.now().isBefore(deadline));
      Thread.sleep(100);
    }
  }

  static void check(String claim, boolean holds) {
    if (!holds) {
      throw new AssertionError("Expected that " + claim);
    }
  }
}
