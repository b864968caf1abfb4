package dev.deliverysdk.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.jsoup.Connection;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** Someone with cookies of their own, who follows redirects. */
final class Visitor {
  private final Site site;
  private final Connection session = Jsoup.newSession().ignoreHttpErrors(true).timeout(60_000);

  Visitor(Site site) {
    this.site = site;
  }

  Connection.Response get(String path) throws IOException {
    return session.newRequest(site.url(path)).execute().readFully();
  }

  int status(String path) throws IOException {
    return get(path).statusCode();
  }

  /** A page that must answer 200. */
  Document page(String path) throws IOException {
    Connection.Response response = get(path);
    assertThat(response.statusCode()).as(path).isEqualTo(200);
    return response.parse();
  }

  Connection.Response post(String path, String... fields) throws IOException {
    return session
        .newRequest(site.url(path))
        .method(Connection.Method.POST)
        .data(fields)
        .execute()
        .readFully();
  }

  Document signIn(String password) throws IOException {
    String token = page("/sign-in").expectFirst("[name=_csrf]").val();
    return post("/sign-in", "username", "editor", "password", password, "_csrf", token).parse();
  }
}
