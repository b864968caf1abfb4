package dev.deliverysdk.spring;

import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.ByteArrayOutputStream;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/**
 * Holds a body back until it is complete, since the container would send the headers after a few
 * kilobytes, and the rest of a view may run further queries. A body of known length, one that is
 * streamed asynchronously and one that is too large to hold all pass straight through.
 */
final class HeldResponse extends HttpServletResponseWrapper {
  private final HttpServletRequest request;
  private final RequestQueries queries;
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);
  private final CharArrayWriter text = new CharArrayWriter(0);
  private volatile boolean released;

  HeldResponse(HttpServletRequest request, HttpServletResponse response, RequestQueries queries) {
    super(response);
    this.request = request;
    this.queries = queries;
  }

  /** An async request goes on, and is held for as long as nothing has been written. */
  void dispatchEnded() throws IOException {
    if (!request.isAsyncStarted()) {
      release();
    } else if (bytes.size() + text.size() > 0) {
      releaseIfDue();
    }
  }

  /** The container may keep a released body in its buffer, and until then headers can change. */
  @Override
  public synchronized void setHeader(String name, @Nullable String value) {
    super.setHeader(name, allowed(name, value));
  }

  @Override
  public synchronized void addHeader(String name, @Nullable String value) {
    super.addHeader(name, allowed(name, value));
  }

  @Override
  public ServletOutputStream getOutputStream() throws IOException {
    return new HeldStream(super.getOutputStream());
  }

  @Override
  public PrintWriter getWriter() throws IOException {
    PrintWriter real = super.getWriter();
    return new PrintWriter(new HeldWriter(real)) {
      @Override
      public boolean checkError() {
        return super.checkError() || (released && real.checkError());
      }
    };
  }

  @Override
  public void flushBuffer() throws IOException {
    if (releaseIfDue()) {
      super.flushBuffer();
    }
  }

  @Override
  public void resetBuffer() {
    super.resetBuffer();
    discard();
  }

  @Override
  public void reset() {
    super.reset();
    discard();
  }

  @Override
  public void sendError(int status) throws IOException {
    releaseWithoutBody();
    super.sendError(status);
  }

  @Override
  public void sendError(int status, String message) throws IOException {
    releaseWithoutBody();
    super.sendError(status, message);
  }

  @Override
  public void sendRedirect(String location) throws IOException {
    releaseWithoutBody();
    super.sendRedirect(location);
  }

  @Override
  public void sendRedirect(String location, int status) throws IOException {
    releaseWithoutBody();
    super.sendRedirect(location, status);
  }

  @Override
  public void sendRedirect(String location, boolean clearBuffer) throws IOException {
    sendRedirect(location, SC_FOUND, clearBuffer);
  }

  @Override
  public void sendRedirect(String location, int status, boolean clearBuffer) throws IOException {
    if (clearBuffer) {
      discard();
    }
    release();
    super.sendRedirect(location, status, clearBuffer);
  }

  private @Nullable String allowed(String name, @Nullable String value) {
    return released ? queries.overruling(name).orElse(value) : value;
  }

  /** Returns whether output now goes straight to the container. */
  private boolean releaseIfDue() throws IOException {
    if (released) {
      return true;
    }
    if (containsHeader("Content-Length")) {
      release();
    } else if (request.isAsyncStarted()
        || bytes.size() + text.size() > RequestQueries.MAX_HELD_BYTES) {
      queries.sendingEarly();
      release();
    }
    return released;
  }

  private synchronized void release() throws IOException {
    if (released) {
      return;
    }
    queries.writeHeaders(getHeaderNames(), this::getHeaders, super::setHeader);
    if (bytes.size() > 0) {
      bytes.writeTo(super.getOutputStream());
    }
    if (text.size() > 0) {
      text.writeTo(super.getWriter());
    }
    released = true;
  }

  private void releaseWithoutBody() throws IOException {
    discard();
    release();
  }

  /** What replaces the body may come with other headers, so it is held afresh. */
  private void discard() {
    bytes.reset();
    text.reset();
    released = isCommitted();
  }

  private final class HeldStream extends ServletOutputStream {
    private final ServletOutputStream out;

    HeldStream(ServletOutputStream out) {
      this.out = out;
    }

    @Override
    public void write(int oneByte) throws IOException {
      (releaseIfDue() ? out : bytes).write(oneByte);
    }

    @Override
    public void write(byte[] source, int offset, int length) throws IOException {
      (releaseIfDue() ? out : bytes).write(source, offset, length);
    }

    /** The inherited method would encode in Latin-1, whatever the response's charset. */
    @Override
    public void print(String string) throws IOException {
      write(String.valueOf(string).getBytes(getCharacterEncoding()));
    }

    @Override
    public void flush() throws IOException {
      (releaseIfDue() ? out : bytes).flush();
    }

    @Override
    public void close() throws IOException {
      release();
      out.close();
    }

    @Override
    public boolean isReady() {
      return out.isReady();
    }

    @Override
    public void setWriteListener(WriteListener listener) {
      out.setWriteListener(listener);
    }
  }

  private final class HeldWriter extends Writer {
    private final Writer out;

    HeldWriter(Writer out) {
      this.out = out;
    }

    @Override
    public void write(char[] source, int offset, int length) throws IOException {
      (releaseIfDue() ? out : text).write(source, offset, length);
    }

    @Override
    public void flush() throws IOException {
      (releaseIfDue() ? out : text).flush();
    }

    @Override
    public void close() throws IOException {
      release();
      out.close();
    }
  }
}
