package dev.deliverysdk.sample.web;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.spring.DeliveryAutoConfiguration;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ModelAttribute;

/** Gives every controller and template its {@link Visit}. Only here are drafts let out. */
@ControllerAdvice
class Visits {
  /** The parameter with which an editor gets the published page. */
  static final String WITHOUT_DRAFTS = "published";

  private final DeliveryClient published;
  private final Optional<DeliveryClient> preview;
  private final boolean local;

  Visits(
      DeliveryClient published,
      @Qualifier(DeliveryAutoConfiguration.PREVIEW_CLIENT) Optional<DeliveryClient> preview,
      EditorAccount account,
      @Value("${magazine.local:false}") boolean local) {
    if (account.exists() && preview.isEmpty()) {
      throw new IllegalStateException(
          "magazine.editor-password is set, but drafts need delivery.preview-api-key too.");
    }
    this.published = published;
    this.preview = preview.filter(client -> account.exists());
    this.local = local;
  }

  static boolean showsDrafts(HttpServletRequest request) {
    return request.isUserInRole(EditorAccount.ROLE) && request.getParameter(WITHOUT_DRAFTS) == null;
  }

  // With binding, request parameters would be written into the attribute.
  @ModelAttribute(binding = false)
  Visit visit(HttpServletRequest request) {
    boolean editor = request.isUserInRole(EditorAccount.ROLE);
    DeliveryClient client = showsDrafts(request) ? preview.orElseThrow() : published;
    return new Visit(
        PathLocaleResolver.edition(request), client, editor, preview.isPresent(), local);
  }
}
