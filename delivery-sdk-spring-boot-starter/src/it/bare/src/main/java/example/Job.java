package example;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.query.Query;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** Has none of the starter's optional dependencies. */
@SpringBootApplication
public class Job {
  public static void main(String[] arguments) {
    try (var job = SpringApplication.run(Job.class, arguments)) {
      System.out.println(
          "Title: " + job.getBean(DeliveryClient.class).fetch(Query.item("hello")).text("title"));
    }
  }
}
