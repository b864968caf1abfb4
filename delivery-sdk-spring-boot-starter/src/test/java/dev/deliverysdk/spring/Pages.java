package dev.deliverysdk.spring;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.rx.RxDeliveryClient;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.core.Single;
import io.reactivex.rxjava3.schedulers.Schedulers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseBody;
import org.springframework.web.server.ResponseStatusException;

/** Every way in which a controller gets content, for both web stacks. */
@Controller("pages")
public final class Pages {
  /** A model with rich text. */
  public record Story(String title, RichText body) {}

  private final DeliveryClient injected;
  private final DeliveryClient drafts;
  private final RxDeliveryClient rx;

  Pages(
      DeliveryClient injected,
      @Qualifier(DeliveryAutoConfiguration.PREVIEW_CLIENT) DeliveryClient drafts,
      RxDeliveryClient rx) {
    this.injected = injected;
    this.drafts = drafts;
    this.rx = rx;
  }

  /** For the error page. */
  public String menu() {
    return title(injected, "b");
  }

  @GetMapping("/blocking")
  @ResponseBody
  String blocking() {
    return title(injected, "a") + title(injected, "b");
  }

  @GetMapping("/future")
  @ResponseBody
  CompletableFuture<String> future() {
    return injected
        .fetchAsync(Query.item("a"))
        .thenCompose(a -> injected.fetchAsync(Query.item("b")).thenApply(b -> titles(a, b)));
  }

  @GetMapping("/single")
  @ResponseBody
  Single<String> single() {
    return rx.single(Query.item("a"))
        .flatMap(a -> rx.single(Query.item("b")).map(b -> titles(a, b)));
  }

  @GetMapping("/scheduled")
  @ResponseBody
  Single<String> scheduled() {
    return rx.single(Query.item("a"))
        .subscribeOn(Schedulers.io())
        .observeOn(Schedulers.computation())
        .flatMap(a -> rx.single(Query.item("b")).map(b -> titles(a, b)));
  }

  @GetMapping("/stream")
  @ResponseBody
  String stream() {
    return "" + injected.stream(Query.items().pageSize(1)).limit(2).parallel().toList().size();
  }

  @GetMapping("/flowable")
  @ResponseBody
  Flowable<Map<String, String>> flowable() {
    return Flowable.just("a", "b")
        .concatMapSingle(codename -> rx.single(Query.item(codename)))
        .map(item -> Map.of("title", item.text("title")));
  }

  @GetMapping("/own-thread")
  @ResponseBody
  CompletableFuture<ResponseEntity<String>> ownThread(DeliveryClient client) {
    return CompletableFuture.supplyAsync(
        () ->
            ResponseEntity.ok()
                .cacheControl(CacheControl.maxAge(Duration.ofHours(1)).cachePublic())
                .header("CDN-Cache-Control", "max-age=60")
                .header("Surrogate-Key", "site")
                .body(title(client, "a") + title(client, "b") + " " + title(injected, "a")));
  }

  @GetMapping("/view")
  String view(DeliveryClient client, Model model, @RequestParam("padding") int padding) {
    title(client, "a");
    model.addAttribute("padding", "é".repeat(padding));
    model.addAttribute("late", new Late(() -> title(injected, "b")));
    return "long";
  }

  @GetMapping("/redirect")
  String redirect(DeliveryClient client) {
    return "redirect:/" + title(client, "a");
  }

  @GetMapping("/drafts")
  @ResponseBody
  String drafts() {
    return title(drafts, "a");
  }

  @GetMapping("/optional/{codename}")
  @ResponseBody
  String optional(@PathVariable("codename") String codename) {
    return "" + injected.fetch(Query.item(codename).optional()).isPresent();
  }

  @GetMapping("/required/{codename}")
  @ResponseBody
  String required(DeliveryClient client, @PathVariable("codename") String codename) {
    try {
      return title(client, codename);
    } catch (DeliveryApiException failure) {
      if (failure.status() == 404) {
        throw new ResponseStatusException(HttpStatus.NOT_FOUND);
      }
      return "fallback";
    }
  }

  @GetMapping(path = "/events", produces = MediaType.TEXT_EVENT_STREAM_VALUE)
  @ResponseBody
  Flowable<String> events() {
    return rx.single(Query.item("a"))
        .map(item -> item.text("title"))
        .toFlowable()
        .concatWith(Flowable.never());
  }

  @GetMapping(path = "/late-events", produces = MediaType.TEXT_EVENT_STREAM_VALUE)
  @ResponseBody
  Flowable<String> lateEvents(DeliveryClient client) {
    return Flowable.just("hello").concatWith(Flowable.<String>never().map(a -> title(client, a)));
  }

  @GetMapping("/plain")
  @ResponseBody
  String plain() {
    return "plain";
  }

  @GetMapping("/story")
  String story(Model model) {
    model.addAttribute("story", stories().get(0));
    model.addAttribute("count", new AtomicInteger());
    return "story";
  }

  @GetMapping("/stories")
  @ResponseBody
  List<Story> stories() {
    return injected.fetch(Query.items(Story.class)).items();
  }

  /** Runs a query when a template asks. */
  public record Late(Supplier<String> query) {
    /** Runs it. */
    public String get() {
      return query.get();
    }
  }

  private static String title(DeliveryClient client, String codename) {
    return client.fetch(Query.item(codename)).text("title");
  }

  private static String titles(ContentItem first, ContentItem second) {
    return first.text("title") + second.text("title");
  }
}
