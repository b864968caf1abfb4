package dev.deliverysdk.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.content.ContentChange.Event;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Content whose items have IDs of their own, and the changes that name them. */
public final class Site {
  private Site() {}

  public static String id(String codename) {
    return UUID.nameUUIDFromBytes(codename.getBytes(UTF_8)).toString();
  }

  public static String item(String type, String codename, String... elements) {
    return Content.item(type, codename, elements)
        .replaceFirst("\"id\":\"[^\"]*\"", "\"id\":\"" + id(codename) + "\"");
  }

  /** The note {@code home}, with this title. */
  public static Answer home(String title, String... headers) {
    return Answer.json(Content.single(item("note", "home", Content.text("title", title))), headers);
  }

  public static Event event(String action) {
    return Event.of(action, Instant.EPOCH);
  }

  public static ContentChange published(String type, String codename) {
    return change("published", id(codename), type, codename);
  }

  public static ContentChange change(String action, String id, String type, String codename) {
    return new ContentChange.Item(
        event(action), ContentChange.item(id, codename, "en", type).system());
  }

  public static Answer held(CountDownLatch until, Answer answer) {
    return (request, socket) -> {
      until.await();
      return answer.send(request, socket);
    };
  }

  public static ConditionFactory soon() {
    return Awaitility.await().pollInterval(Duration.ofMillis(5)).atMost(Duration.ofSeconds(30));
  }
}
