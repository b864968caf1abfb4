package dev.deliverysdk.internal.http;

import static dev.deliverysdk.internal.engine.FailureKinds.stopReason;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.internal.engine.CallScope;
import dev.deliverysdk.internal.engine.Fetched;
import dev.deliverysdk.internal.engine.Futures;
import dev.deliverysdk.internal.engine.Replies;
import dev.deliverysdk.internal.engine.Stage;
import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.wire.Environment;
import dev.deliverysdk.internal.wire.Request;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** The end of the chain: makes one attempt, and decodes its reply. */
public final class HttpStage implements Stage {
  private final Transport transport;
  private final Environment environment;
  private final Replies replies;

  public HttpStage(Transport transport, Environment environment, Replies replies) {
    this.transport = transport;
    this.environment = environment;
    this.replies = replies;
  }

  @Override
  public <V> CompletableFuture<Fetched<V>> fetch(
      Request request, Decoder<V> decoder, CallScope call) {
    String key = environment.apiKey();
    // A key may be replaced, and the old one revoked, while a request is on its way.
    return attempt(request, decoder, call)
        .exceptionallyCompose(
            failure ->
                Futures.unwrap(failure) instanceof DeliveryApiException api
                        && (api.status() == 401 || api.status() == 403)
                        && !Objects.equals(key, environment.apiKey())
                    ? attempt(request, decoder, call)
                    : failedFuture(failure));
  }

  private <V> CompletableFuture<Fetched<V>> attempt(
      Request request, Decoder<V> decoder, CallScope call) {
    int number = call.events().attemptStarted();
    long startedAt = System.nanoTime();
    return Futures.then(
        call.await(transport.send(request), "a reply"),
        (reply, failure) -> {
          CompletableFuture<Fetched<V>> result =
              reply != null
                  ? Futures.catching(
                      () ->
                          completedFuture(
                              Fetched.of(replies.decode(reply, request, decoder, call), reply)))
                  : failedFuture(countingThisAttempt(requireNonNull(failure)));
          return result.whenComplete(
              (fetched, thrown) ->
                  call.events().attemptEnded(number, startedAt, reply, Futures.unwrap(thrown)));
        });
  }

  private static Throwable countingThisAttempt(Throwable failure) {
    StopReason reason = stopReason(failure);
    return reason == null ? failure : ((DeliveryException) failure).stopped(1, reason);
  }
}
