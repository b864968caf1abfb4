import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.redis.RedisStore;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Scanner;

/** An application that compiles against either version, and answers one command a line. */
public class Instance {
  public static void main(String[] args) {
    RedisStore store = RedisStore.builder(args[2]).timeout(Duration.ofSeconds(20)).build();
    DeliveryCache cache = DeliveryCache.builder().expireAfter(Duration.ofHours(1)).store(store).build();
    DeliveryClient client =
        DeliveryClient.builder().baseUrl(URI.create(args[0])).environmentId(args[1]).cache(cache).build();
    for (Scanner commands = new Scanner(System.in); commands.hasNext(); ) {
      String command = commands.next();
      switch (command) {
        case "connected" -> System.out.println(store.isConnected());
        case "read" -> System.out.println(read(client, commands.next()));
        default -> {
          var event = ContentChange.Event.of(command, Instant.EPOCH);
          cache.invalidate(new ContentChange.Item(event, ContentChange.item(commands.next()).system()));
          System.out.println("done");
        }
      }
    }
    store.close();
  }

  private static Object read(DeliveryClient client, String codename) {
    try {
      return client.fetch(Query.item(codename).depth(2).elements("title")).text("title");
    } catch (DeliveryApiException e) {
      return e.status();
    }
  }
}
