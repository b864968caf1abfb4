package dev.deliverysdk.sample;

import dev.deliverysdk.sample.local.LocalMode;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** The site. It runs on a local Delivery API unless it is given {@code delivery.environment-id}. */
@SpringBootApplication
public class SampleApplication {
  /** Runs the site until the process ends. */
  public static void main(String[] args) {
    start(args);
  }

  static ConfigurableApplicationContext start(String... args) {
    SpringApplication application = new SpringApplication(SampleApplication.class);
    application.addInitializers(new LocalMode());
    return application.run(args);
  }
}
