package dev.deliverysdk.support;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.LoggerFactory;

/** Collects what is logged under a name, at every level, until closed. */
public final class Logs extends AppenderBase<ILoggingEvent> implements AutoCloseable {
  private final Logger logger;
  private final Level levelBefore;
  private final List<String> lines = new CopyOnWriteArrayList<>();

  private final AtomicInteger warnings = new AtomicInteger();

  public Logs(String name) {
    logger = (Logger) LoggerFactory.getLogger(name);
    levelBefore = logger.getLevel();
    logger.setLevel(Level.DEBUG);
    start();
    logger.addAppender(this);
  }

  public List<String> lines() {
    return List.copyOf(lines);
  }

  public int warnings() {
    return warnings.get();
  }

  @Override
  protected void append(ILoggingEvent event) {
    warnings.addAndGet(event.getLevel().equals(Level.WARN) ? 1 : 0);
    lines.add(event.getFormattedMessage() + ThrowableProxyUtil.asString(event.getThrowableProxy()));
  }

  @Override
  public void close() {
    logger.detachAppender(this);
    logger.setLevel(levelBefore);
  }
}
