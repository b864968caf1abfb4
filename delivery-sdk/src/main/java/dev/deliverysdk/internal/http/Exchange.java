package dev.deliverysdk.internal.http;

import dev.deliverysdk.internal.engine.Futures;
import dev.deliverysdk.internal.http.UnprocessedException.Reason;
import dev.deliverysdk.internal.wire.Reply;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.CancelledKeyException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.hc.core5.http.EntityDetails;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.nio.AsyncClientExchangeHandler;
import org.apache.hc.core5.http.nio.CapacityChannel;
import org.apache.hc.core5.http.nio.DataStreamChannel;
import org.apache.hc.core5.http.nio.RequestChannel;
import org.apache.hc.core5.http.nio.command.RequestExecutionCommand;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.http2.H2Error;
import org.apache.hc.core5.http2.H2StreamResetException;
import org.apache.hc.core5.reactor.Command;
import org.apache.hc.core5.reactor.IOSession;
import org.jspecify.annotations.Nullable;

/**
 * One request and its reply on one connection. It throws nothing at HttpCore, which would end the
 * connection for all who share it.
 */
final class Exchange implements AsyncClientExchangeHandler {
  /** Completing this from outside abandons the exchange: what still arrives is thrown away. */
  final CompletableFuture<Reply> reply = new CompletableFuture<>();

  /** Completes when the exchange no longer takes up a place on its connection. */
  final CompletableFuture<?> ended = new CompletableFuture<>();

  private static final int NOT_SENT = Integer.MAX_VALUE;

  private final HttpRequest request;
  private final @Nullable Http2State http2;
  private final long maxBytes;
  private volatile int stream = NOT_SENT;
  private volatile boolean answered;
  private volatile @Nullable ReplyBuffer buffer;

  Exchange(HttpRequest request, @Nullable Http2State http2, long maxBytes) {
    this.request = request;
    this.http2 = http2;
    this.maxBytes = maxBytes;
    Futures.whenDone(reply, () -> buffer = null);
  }

  void start(IOSession session) {
    try {
      session.enqueue(
          new RequestExecutionCommand(this, HttpCoreContext.create()), Command.Priority.NORMAL);
    } catch (CancelledKeyException closed) {
      failed(closed);
    }
  }

  boolean isAnswered() {
    return answered;
  }

  boolean isAbandoned() {
    return reply.isDone() && !ended.isDone();
  }

  /** Whether a connection that is closing will leave it unprocessed. */
  boolean isLeftOut() {
    return stream == NOT_SENT || (http2 != null && http2.hasTurnedAway(stream));
  }

  void turnAway(Reason reason) {
    reply.completeExceptionally(new UnprocessedException(reason));
  }

  @Override
  public void produceRequest(RequestChannel channel, HttpContext context)
      throws HttpException, IOException {
    stream = 0;
    channel.sendRequest(request, null, context);
    if (http2 != null) {
      stream = http2.lastStreamOpened();
    }
  }

  @Override
  public void consumeResponse(
      HttpResponse response, @Nullable EntityDetails entity, HttpContext context) {
    answered = true;
    try {
      buffer = reply.isDone() ? null : new ReplyBuffer(response, entity, maxBytes);
    } catch (IOException refusal) {
      reply.completeExceptionally(refusal);
    }
    if (entity == null) {
      streamEnd(null);
    }
  }

  @Override
  public void consume(ByteBuffer source) {
    ReplyBuffer target = buffer;
    try {
      if (target != null) {
        target.append(source);
      }
    } catch (IOException refusal) {
      reply.completeExceptionally(refusal);
    }
    source.position(source.limit());
  }

  /** An abandoned reply gets no more room, so the server soon stops sending it. */
  @Override
  public void updateCapacity(CapacityChannel channel) throws IOException {
    if (!reply.isDone()) {
      channel.update(Sockets.WINDOW_BYTES);
    }
  }

  @Override
  public void streamEnd(@Nullable List<? extends Header> trailers) {
    // The connection is free before the caller, who may want it again, has the reply.
    ended.complete(null);
    ReplyBuffer whole = buffer;
    try {
      if (whole != null) {
        reply.complete(whole.toReply());
      }
    } catch (IOException cutShort) {
      reply.completeExceptionally(cutShort);
    }
  }

  @Override
  public void failed(Exception cause) {
    if (cause instanceof H2StreamResetException reset
        && reset.getCode() == H2Error.REFUSED_STREAM.getCode()) {
      turnAway(Reason.REFUSED);
    } else if (isLeftOut()) {
      turnAway(Reason.CLOSING);
    } else {
      reply.completeExceptionally(cause);
    }
    ended.complete(null);
  }

  @Override
  public void cancel() {
    failed(new InterruptedIOException());
  }

  @Override
  public int available() {
    return 0;
  }

  @Override
  public void produce(DataStreamChannel channel) {}

  @Override
  public void consumeInformation(HttpResponse response, HttpContext context) {}

  @Override
  public void releaseResources() {}
}
