package dev.deliverysdk.sample.local;

import dev.deliverysdk.testkit.LocalDeliveryApi;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseBody;

/** The resilience lab's page. It exists only in local mode. */
@Controller
@ConditionalOnBean(LocalDeliveryApi.class)
class LabController {
  private final Lab lab;

  LabController(Lab lab) {
    this.lab = lab;
  }

  @GetMapping("/lab")
  String page(Model model) {
    model.addAttribute("experiments", Experiment.values());
    model.addAttribute("report", lab.latest().orElse(null));
    model.addAttribute("down", lab.apiIsDown());
    return "lab";
  }

  @GetMapping("/lab/down")
  @ResponseBody
  boolean apiIsDown() {
    return lab.apiIsDown();
  }

  @PostMapping("/lab")
  String run(@RequestParam Experiment experiment) {
    lab.run(experiment);
    return "redirect:/lab#report";
  }
}
