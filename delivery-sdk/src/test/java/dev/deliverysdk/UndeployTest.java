package dev.deliverysdk;

import static dev.deliverysdk.support.Content.item;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.richtext.RichTextRenderer;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Server;
import java.io.File;
import java.lang.ref.WeakReference;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A web container must be able to unload an application that has the SDK among its libraries. */
class UndeployTest {
  @AutoClose private final Server server = new Server();

  /** Runs in the throwaway class loader, on the thread of its container. */
  public static final class Application implements BiFunction<URI, String, String> {
    record Colour(String hex) {}

    record Note(String title) {}

    record Post(RichText body, List<Object> related, Colour colour) {}

    @Override
    public String apply(URI api, String environment) {
      try (DeliveryClient client =
          DeliveryClient.builder()
              .baseUrl(api)
              .environmentId(environment)
              .models(Note.class)
              .cache(DeliveryCache.builder().build())
              .build()) {
        Post post = client.fetch(Query.item("post", Post.class));
        String html = RichTextRenderer.builder().build().render(post.body());
        return html + post.body().models() + " " + post.related().equals(post.body().models());
      }
    }
  }

  @Test
  void theClassLoaderOfAClosedClientIsCollected() throws Exception {
    String post =
        item(
            "post",
            "post",
            Content.richText("body", "<p></p>", "n"),
            Content.links("related", "n"),
            Content.element("colour", "custom", Content.quote("{\"hex\":\"#fff\"}")));
    server.answer(Answer.json(Content.single(post, Content.note("n"))));

    WeakReference<ClassLoader> loader = deployAndUndeploy();

    await()
        .atMost(Duration.ofSeconds(90))
        .until(
            () -> {
              System.gc();
              return loader.get() == null;
            });
  }

  private WeakReference<ClassLoader> deployAndUndeploy() throws Exception {
    List<URL> libraries = new ArrayList<>();
    for (String paths : List.of("java.class.path", "jdk.module.path")) {
      for (String path : System.getProperty(paths, "").split(File.pathSeparator, -1)) {
        libraries.add(Path.of(path).toUri().toURL());
      }
    }
    try (URLClassLoader loader =
        new URLClassLoader(libraries.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      @SuppressWarnings("unchecked")
      var application =
          (BiFunction<URI, String, String>)
              loader.loadClass(Application.class.getName()).getConstructor().newInstance();
      assertThat(application.getClass().getClassLoader()).isSameAs(loader);
      assertThat(application.apply(server.url(), Server.ENVIRONMENT))
          .isEqualTo("<p></p>[Note[title=n]] true");
      return new WeakReference<>(loader);
    }
  }
}
