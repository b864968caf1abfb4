package dev.deliverysdk.sample.web;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.preview.EditLinks;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ModelAttribute;

/** Gives every controller and template its {@link Visit}. */
@ControllerAdvice
class Visits {
  private final EditorAccount account;
  private final EditLinks editLinks;
  private final boolean local;

  Visits(
      EditorAccount account,
      @Value("${delivery.environment-id}") String environmentId,
      @Value("${magazine.local:false}") boolean local) {
    this.account = account;
    this.editLinks = EditLinks.of(environmentId);
    this.local = local;
  }

  // The starter chooses the client. With binding, request parameters would be written into this.
  @ModelAttribute(binding = false)
  Visit visit(HttpServletRequest request, DeliveryClient client) {
    boolean editor = request.isUserInRole(EditorAccount.ROLE);
    return new Visit(
        PathLocaleResolver.edition(request),
        client,
        editor,
        editor ? editLinks : EditLinks.none(),
        account.exists(),
        local);
  }
}
