package dev.deliverysdk.spring;

import static dev.deliverysdk.support.Content.item;
import static dev.deliverysdk.support.Content.links;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deliverysdk.query.SavedResponse;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Server;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.json.JsonMapper;

/** Boot adds every bean that is a Jackson module to its mapper. */
class JsonModulesTest {
  @AutoClose private final Server api = new Server();

  record Writer(List<Novel> novels) {}

  record Novel(Writer writer) {}

  @Test
  void theBeansEndACycleAtASingleLink() {
    String emma = item("novel", "emma", links("writer", "jane"));
    String json = Content.single(emma, emma, item("writer", "jane", links("novels", "emma")));
    Novel novel = SavedResponse.of(json).item(Novel.class);
    Apps.on(api)
        .run(
            app -> {
              var two = app.getBeansOfType(com.fasterxml.jackson.databind.Module.class).values();
              var three = app.getBeansOfType(JacksonModule.class).values();
              assertThat(new ObjectMapper().registerModules(two).writeValueAsString(novel))
                  .isEqualTo(
                      JsonMapper.builder().addModules(three).build().writeValueAsString(novel))
                  .isEqualTo("{\"writer\":{\"novels\":[{\"_ref\":\"emma\"}]}}");
            });
  }
}
