package example;

import static example.Check.same;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.content.Codename;
import dev.deliverysdk.query.Query;
import java.util.List;
import lombok.AllArgsConstructor;
import lombok.Builder;
import lombok.Data;
import lombok.Getter;
import lombok.NoArgsConstructor;
import lombok.NonNull;
import lombok.ToString;
import lombok.Value;
import lombok.experimental.Accessors;
import lombok.experimental.SuperBuilder;

final class LombokModels {
  private LombokModels() {}

  @Data
  @Codename("person")
  static class Bean {
    private String firstName;
    private List<Bean> friends;
  }

  @Value
  @Codename("person")
  static class Immutable {
    long age;
    @NonNull String firstName;

    @Codename("last_name")
    String family;

    String motto;
  }

  @Value
  @Builder
  @AllArgsConstructor
  @NoArgsConstructor(force = true)
  @Codename("person")
  static class ForJackson {
    String firstName;
    String lastName;
  }

  @Builder
  @ToString
  @Codename("person")
  static class Built {
    private String firstName;
    @Builder.Default private String lastName = "Unknown";
  }

  @Data
  @Accessors(fluent = true)
  @Codename("person")
  static class Mixed {
    private final String lastName;
    private String firstName;
  }

  @Getter
  @SuperBuilder
  @NoArgsConstructor
  abstract static class Named {
    private String firstName;
  }

  @Getter
  @SuperBuilder
  @NoArgsConstructor
  @Codename("person")
  static class Derived extends Named {
    private String lastName;
  }

  static void checkWith(DeliveryClient client) {
    Bean bob = ada(client, Bean.class).getFriends().get(0);
    same(bob.toString(), "LombokModels.Bean(firstName=Bob, friends=[bob])");
    same(ada(client, Bean.class), ada(client, Bean.class));
    same(ada(client, Bean.class).hashCode(), ada(client, Bean.class).hashCode());

    same(ada(client, Immutable.class), new Immutable(36, "Ada", "Example", ""));
    same(ada(client, ForJackson.class), new ForJackson("Ada", "Example"));
    same(ada(client, Built.class).toString(), new Built("Ada", "Example").toString());
    same(ada(client, Mixed.class), new Mixed("Example").firstName("Ada"));
    Derived derived = ada(client, Derived.class);
    same(derived.getFirstName() + " " + derived.getLastName(), "Ada Example");
  }

  private static <T> T ada(DeliveryClient client, Class<T> model) {
    return client.fetch(Query.item("ada", model));
  }
}
