package dev.deliverysdk.testkit;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;

/** Runs the local Delivery API over a folder until the process is stopped. */
final class Standalone {
  private static final String USAGE =
      """
      Usage: java -jar delivery-sdk-testkit-standalone.jar FOLDER... [OPTION]...
      Serves the Delivery API responses and asset files in each FOLDER on 127.0.0.1.
      A FOLDER that starts with classpath: is read from the class path.

        --port N                 default 8089; 0 picks a free port
        --environment-id GUID
        --default-language CODE
        --fallback CODE=CODE     a language and its fallback; may be repeated
        --linked-items-fall-back linked items follow language fallbacks
        --secure-key KEY         published content needs this key
        --preview-key KEY        this key gives preview content
        --page-size N            of the feed, used-in and sync; default 100
        --cdn                    serves repeated requests as a CDN does
        --cdn-refresh-millis N   the same, with an old copy served for this long
        --requests-kept N        how many requests are held in memory; default 1000
      """;
  private static final String CLASSPATH = "classpath:";

  private Standalone() {}

  public static void main(String[] args) {
    if (List.of(args).contains("--help")) {
      System.out.print(USAGE);
      return;
    }
    try {
      // The server's threads keep the process alive.
      System.out.println("Local Delivery API at " + configure(args).start().environmentUrl());
    } catch (IllegalArgumentException | IllegalStateException | UncheckedIOException e) {
      System.err.println(e.getMessage());
      System.exit(2);
    }
  }

  static LocalDeliveryApiBuilder configure(String... args) {
    LocalDeliveryApiBuilder builder = LocalDeliveryApi.builder().port(8089);
    boolean hasContent = false;
    for (Iterator<String> rest = List.of(args).iterator(); rest.hasNext(); ) {
      String argument = rest.next();
      if (argument.equals("--linked-items-fall-back")) {
        builder.linkedItemsFallBack();
      } else if (argument.equals("--cdn")) {
        builder.cdn();
      } else if (argument.startsWith("-")) {
        String[] option = argument.split("=", 2);
        if (option.length == 1 && !rest.hasNext()) {
          throw misuse(argument + " needs a value");
        }
        set(builder, option[0], option.length == 2 ? option[1] : rest.next());
      } else {
        hasContent = true;
        builder =
            argument.startsWith(CLASSPATH)
                ? builder.classpathContent(argument.substring(CLASSPATH.length()))
                : builder.content(Path.of(argument));
      }
    }
    if (!hasContent) {
      throw misuse("Name a folder of content");
    }
    return builder;
  }

  private static void set(LocalDeliveryApiBuilder builder, String option, String value) {
    switch (option) {
      case "--port" -> builder.port(number(option, value));
      case "--page-size" -> builder.pageSize(number(option, value));
      case "--requests-kept" -> builder.requestsKept(number(option, value));
      case "--cdn-refresh-millis" -> builder.cdn(Duration.ofMillis(number(option, value)));
      case "--cdn", "--linked-items-fall-back" -> throw misuse(option + " takes no value");
      case "--environment-id" -> builder.environmentId(value);
      case "--default-language" -> builder.defaultLanguage(value);
      case "--secure-key" -> builder.secureApiKey(value);
      case "--preview-key" -> builder.previewApiKey(value);
      case "--fallback" -> {
        String[] languages = value.split("=", 2);
        if (languages.length < 2) {
          throw misuse("--fallback takes two languages, as in de-AT=de-DE");
        }
        builder.language(languages[0], languages[1]);
      }
      default -> throw misuse("Unknown option " + option);
    }
  }

  private static int number(String option, String value) {
    if (!value.matches("\\d{1,9}")) {
      throw misuse(option + " takes a number, not \"" + value + "\"");
    }
    return Integer.parseInt(value);
  }

  private static IllegalArgumentException misuse(String problem) {
    return new IllegalArgumentException(problem + "\n\n" + USAGE);
  }
}
