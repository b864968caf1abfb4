package example;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.content.Codename;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.query.Page;
import dev.deliverysdk.query.Query;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ResponseBody;

/** Returns results as they are. The story links to itself and holds a component. */
@Controller
public class Stories {
  @Codename("story")
  public record Story(String title, RichText body, List<Story> related) {}

  @GetMapping("/story.json")
  @ResponseBody
  CompletableFuture<Story> model(DeliveryClient client) {
    return client.fetchAsync(Query.item("tale", Story.class));
  }

  @GetMapping("/item.json")
  @ResponseBody
  CompletableFuture<ContentItem> item(DeliveryClient client) {
    return client.fetchAsync(Query.item("tale"));
  }

  @GetMapping("/page.json")
  @ResponseBody
  CompletableFuture<Page<Story>> page(DeliveryClient client) {
    return client.fetchAsync(Query.items(Story.class).limit(1));
  }

  @GetMapping("/story")
  CompletableFuture<String> view(DeliveryClient client, Model model) {
    return model(client).thenAccept(story -> model.addAttribute("story", story)).thenApply(done -> "story");
  }
}
