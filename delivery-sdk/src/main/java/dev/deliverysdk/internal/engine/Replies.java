package dev.deliverysdk.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.DeliveryTransportException;
import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.mapping.Mapping;
import dev.deliverysdk.internal.wire.Environment;
import dev.deliverysdk.internal.wire.Json;
import dev.deliverysdk.internal.wire.Pair;
import dev.deliverysdk.internal.wire.PastLimitException;
import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.internal.wire.Request;
import dev.deliverysdk.internal.wire.RetryAfter;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.zip.ZipException;

/** Turns a reply into a value, or into the exception that says what is wrong with it. */
public final class Replies {
  private static final int MAX_ERROR_BYTES = 16 * 1024;
  private static final Pattern TAGS = Pattern.compile("<[^<>]*>");

  /**
   * Decoding takes far more heap than a zipped body does, and more decoders than cores finish no
   * sooner. So all clients together decode only that many large replies at once.
   */
  private static final Semaphore LARGE_DECODES =
      new Semaphore(Math.max(2, Runtime.getRuntime().availableProcessors()));

  private static final AtomicLong LARGE_DECODES_FINISHED = new AtomicLong();
  private static final Duration DECODE_PATIENCE = Duration.ofSeconds(3);
  private static final int LARGE_BYTES = 8 * 1024;

  private final Environment environment;
  private final Mapping mapping;

  public Replies(Environment environment, Mapping mapping) {
    this.environment = environment;
    this.mapping = mapping;
  }

  public <V> V decode(Reply reply, Request request, Decoder<V> decoder, CallScope call) {
    if (!reply.isSuccess()) {
      throw apiError(reply);
    }
    boolean counted = reply.body().size() > LARGE_BYTES && awaitTurn(call);
    try {
      return read(reply, request, decoder);
    } finally {
      if (counted) {
        LARGE_DECODES_FINISHED.incrementAndGet();
        LARGE_DECODES.release();
      }
    }
  }

  /** A model's constructor may block in its turn, so this waits only while others make progress. */
  private static boolean awaitTurn(CallScope call) {
    try {
      long finished;
      do {
        finished = LARGE_DECODES_FINISHED.get();
        if (LARGE_DECODES.tryAcquire(
            Math.min(DECODE_PATIENCE.toNanos(), call.nanosLeft() / 2), NANOSECONDS)) {
          return true;
        }
      } while (LARGE_DECODES_FINISHED.get() > finished);
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private <V> V read(Reply reply, Request request, Decoder<V> decoder) {
    try {
      return decoder.decode(reply, request, mapping);
    } catch (PastLimitException e) {
      throw e.toFailure();
    } catch (StreamConstraintsException e) {
      throw new DeliveryMappingException(
          "The response is past a limit: " + e.getOriginalMessage(), null);
    } catch (JsonProcessingException e) {
      String start = start(reply).strip();
      if (!reply.body().isKnownWhole()
          && e instanceof JsonParseException
          && (start.isEmpty() || start.startsWith("{"))) {
        throw new DeliveryTransportException("The response was cut short", true, null);
      }
      // Jackson's exception is no cause, since its message quotes the body unfiltered.
      throw new DeliveryMappingException(
          "The reply to "
              + request
              + " is not the expected JSON: "
              + environment.quote(e.getOriginalMessage())
              + ". It starts: "
              + (start.isEmpty() ? "(empty)" : excerpt(start)),
          null);
    } catch (EOFException | ZipException e) {
      throw new DeliveryTransportException(
          "The zipped response was cut short or damaged: " + e.getMessage(), true, e);
    } catch (IOException e) {
      throw new DeliveryMappingException(
          "The reply to " + request + " is not text: " + e.getMessage(), e);
    }
  }

  private DeliveryApiException apiError(Reply reply) {
    String text = start(reply);
    JsonNode error = treeOrMissing(text);
    return new DeliveryApiException(
        reply.status(),
        error.path("message").isTextual()
            ? environment.quote(error.path("message").asText())
            : excerpt(text),
        error.path("error_code").isInt() ? error.path("error_code").asInt() : null,
        error.path("specific_code").isInt() ? error.path("specific_code").asInt() : null,
        error.path("request_id").isTextual()
            ? environment.quote(error.path("request_id").asText())
            : null,
        RetryAfter.of(reply).orElse(null),
        error.path("message").isTextual(),
        Pair.byName(reply.headers()));
  }

  private String excerpt(String text) {
    return environment.quote(TAGS.matcher(text).replaceAll(" "));
  }

  private static String start(Reply reply) {
    try (InputStream body = reply.body().open()) {
      return new String(body.readNBytes(MAX_ERROR_BYTES), UTF_8);
    } catch (IOException e) {
      return "";
    }
  }

  /** Gateways answer with HTML, plain text or nothing. */
  private static JsonNode treeOrMissing(String text) {
    try (JsonParser json = Json.FACTORY.createParser(text)) {
      return Json.tree(json);
    } catch (IOException e) {
      return MissingNode.getInstance();
    }
  }
}
