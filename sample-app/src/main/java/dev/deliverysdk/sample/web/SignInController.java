package dev.deliverysdk.sample.web;

import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

/** The sign-in form, which Spring Security receives. */
@Controller
class SignInController {
  @GetMapping({"/sign-in", "/es/sign-in"})
  String form(Visit visit) {
    if (!visit.canSignIn()) {
      throw ErrorPages.notFound();
    }
    return "sign-in";
  }
}
