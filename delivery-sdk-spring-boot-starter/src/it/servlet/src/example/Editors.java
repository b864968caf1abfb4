package example;

import dev.deliverysdk.spring.PreviewRule;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.stereotype.Component;

/** A real site would ask who is signed in. */
@Component
class Editors implements PreviewRule {
  @Override
  public boolean showsDrafts(HttpServletRequest request) {
    return request.getParameter("editor") != null;
  }
}
