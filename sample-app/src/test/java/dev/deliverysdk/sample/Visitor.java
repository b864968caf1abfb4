package dev.deliverysdk.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jsoup.Connection;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** Someone with cookies of their own, who follows redirects. */
final class Visitor {
  private final Site site;
  private final Connection session =
      Jsoup.newSession()
          .ignoreContentType(true)
          .maxBodySize(0)
          .ignoreHttpErrors(true)
          .timeout(60_000);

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

  /** Opens every page that links lead to, and gives its words under its canonical path. */
  Map<String, String> crawl() throws IOException {
    Map<String, String> pages = new TreeMap<>();
    List<String> paths = new ArrayList<>(List.of("/", "/es/", "/authors", "/es/authors"));
    for (int next = 0; next < paths.size(); next++) {
      Document page = page(paths.get(next));
      String canonical = page.select("[rel=canonical]").attr("href");
      pages.put(canonical.isEmpty() ? paths.get(next) : canonical, page.text());
      page.select("main a[href^=/]").eachAttr("href").stream()
          .map(href -> href.split("#", -1)[0])
          .filter(path -> !paths.contains(path))
          .forEach(paths::add);
    }
    return pages;
  }

  /** Presses a button of the lab, and gives the page that follows. */
  Document press(String experiment) throws IOException {
    String token = page("/lab").expectFirst("[name=_csrf]").val();
    Connection.Response response = post("/lab", "experiment", experiment, "_csrf", token);
    assertThat(response.statusCode()).as(experiment).isEqualTo(200);
    return response.parse();
  }

  /** Gives the session's cookie a value that the site doesn't know, as if it had expired. */
  void outstaySession() {
    session.cookieStore().getCookies().stream()
        .filter(cookie -> cookie.getName().equals("JSESSIONID"))
        .forEach(cookie -> cookie.setValue("expired"));
  }

  Document signIn(String password) throws IOException {
    String token = page("/sign-in").expectFirst("[name=_csrf]").val();
    return post("/sign-in", "username", "editor", "password", password, "_csrf", token).parse();
  }
}
