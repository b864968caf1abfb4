package dev.deliverysdk.internal.wire;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Policy;
import dev.failsafe.ExecutionContext;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hc.client5.http.ssl.HostnameVerificationPolicy;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.jsoup.parser.Parser;

/**
 * Refuses libraries that are too old, which an application's other dependencies can bring in. Each
 * check links to a method that came with the version needed, without calling it, so it also works
 * in a shaded jar or a native image, where there is no version to read.
 */
public final class Libraries {
  private Libraries() {}

  /** Throws an {@link IllegalStateException} that names the library and the version needed. */
  public static void check() {
    Libraries.<String>require("httpclient5", "5.4", () -> HostnameVerificationPolicy::valueOf);
    Libraries.<HttpContext>require("httpcore5", "5.3", () -> HttpCoreContext::castOrCreate);
    Libraries.<JsonFactory>require(
        "jackson-core", "2.16", () -> JsonFactory::streamWriteConstraints);
    Libraries.<JsonNode>require("jackson-databind", "2.15", () -> JsonNode::properties);
    Libraries.<Parser>require("jsoup", "1.22.1", () -> Parser::getMaxDepth);
    Libraries.<Policy<?, ?>>require("caffeine", "3.0", () -> Policy::refreshes);
    Libraries.<ExecutionContext<?>>require("failsafe", "3.3", () -> ExecutionContext::getStartTime);
  }

  private static <T> void require(String library, String version, Supplier<Function<T, ?>> method) {
    try {
      var unused = method.get();
    } catch (LinkageError e) {
      throw new IllegalStateException(
          "The Delivery SDK needs "
              + library
              + " "
              + version
              + " or later, but the application has an older one or none. Set its version in your build.",
          e);
    }
  }
}
