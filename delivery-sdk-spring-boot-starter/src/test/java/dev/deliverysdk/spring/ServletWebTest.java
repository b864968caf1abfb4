package dev.deliverysdk.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.query.Query;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ResponseBody;

class ServletWebTest extends WebContract {
  @Controller
  static class Mvc {
    private final DeliveryClient client;

    Mvc(DeliveryClient client) {
      this.client = client;
    }

    @Bean
    PreviewRule editors() {
      return request -> request.getRemoteUser() != null;
    }

    @Bean
    SecurityFilterChain security(HttpSecurity http) {
      return http.httpBasic(Customizer.withDefaults()).build();
    }

    @Bean
    Filter cacheEverything() {
      return (request, response, chain) -> {
        ((HttpServletResponse) response).setHeader("Cache-Control", PUBLIC);
        ((HttpServletResponse) response).setHeader("Surrogate-Control", "max-age=600");
        chain.doFilter(request, response);
      };
    }

    @GetMapping("/callable")
    @ResponseBody
    Callable<String> callable() {
      return () ->
          client.fetch(Query.item("a")).text("title") + client.fetch(Query.item("b")).text("title");
    }

    @GetMapping("/servlet-async")
    void servletAsync(DeliveryClient own, HttpServletRequest request, HttpServletResponse unused)
        throws IOException {
      AsyncContext async = request.startAsync();
      HttpServletResponse response = (HttpServletResponse) async.getResponse();
      response.getWriter().print(own.fetch(Query.item("a")).text("title"));
      response.setHeader("Cache-Control", PUBLIC);
      response.setHeader("Surrogate-Control", "max-age=600");
      async.complete();
    }

    @GetMapping("/async-view")
    Callable<String> asyncView() {
      return () -> "forward:/view?padding=99999";
    }
  }

  ServletWebTest() {
    super(WebApplicationType.SERVLET, Mvc.class);
  }

  @Test
  void tagsFollowACallableAnAsyncDispatchAndAForward() {
    assertTaggedWithBothNotes(get("/callable"));
    HttpResponse<String> forwarded = get("/async-view");
    assertTaggedWithBothNotes(forwarded);
    assertThat(forwarded.body()).endsWith("<p>B</p>\n");
  }

  @Test
  void aStreamedDraftStaysPrivateWhateverHeadersFollowIt() {
    HttpResponse<String> page = send(asEditor("/servlet-async"));
    assertThat(page.body()).isEqualTo("draft");
    assertNotKept(page);
  }

  @Test
  void aPageTooLargeToHoldArrivesWholeAndIsNotKept() {
    HttpResponse<String> page = get("/view?padding=5000000");
    assertThat(page.body()).hasSize(5_000_017).endsWith("<p>B</p>\n");
    assertNotKept(page);
  }
}
