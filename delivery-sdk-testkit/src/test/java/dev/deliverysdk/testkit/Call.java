package dev.deliverysdk.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import wiremock.com.fasterxml.jackson.databind.JsonNode;

/** A request through the JDK's client, and its response. */
record Call(HttpResponse<byte[]> response) {
  static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  static LocalDeliveryApiBuilder cafe() {
    return LocalDeliveryApi.builder().classpathContent("cafe");
  }

  static Call get(LocalDeliveryApi api, String path, String... headers) {
    return send("GET", api.environmentUrl() + path, headers);
  }

  static Call send(String method, String url, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url)).method(method, HttpRequest.BodyPublishers.noBody());
    if (headers.length > 0) {
      request.headers(headers);
    }
    return new Call(
        HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray()).join());
  }

  /** All that the server sends for a request line, with no client to tidy or retry. */
  static String raw(LocalDeliveryApi api, String path) throws IOException {
    try (Socket socket =
        new Socket(InetAddress.getByName(api.baseUrl().getHost()), api.baseUrl().getPort())) {
      socket.setSoTimeout(20_000);
      String request =
          "GET /"
              + api.environmentId()
              + path
              + " HTTP/1.1\r\nHost: local\r\nConnection: close\r\n\r\n";
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  int status() {
    return response.statusCode();
  }

  String header(String name) {
    return response.headers().firstValue(name).orElse(null);
  }

  JsonNode at(String pointer) {
    return Json.parse(response.body()).at(pointer);
  }

  String text(String pointer) {
    return at(pointer).asText();
  }

  List<String> keys(String pointer) {
    return at(pointer).propertyStream().map(Map.Entry::getKey).toList();
  }

  List<String> each(String array, String pointer) {
    assertThat(at(array).isArray()).as("%s in %s", array, at("")).isTrue();
    return at(array).valueStream().map(entry -> entry.at(pointer).asText()).toList();
  }

  List<String> codenames() {
    return each("/items", "/system/codename");
  }
}
