package dev.deliverysdk.benchmarks.site;

import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.slf4j.ILoggerFactory;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.NOP_FallbackServiceProvider;

/** Counts the lines that an application would log at the usual level, and prints none. */
public final class LogCounter extends NOP_FallbackServiceProvider {
  static final LongAdder LINES = new LongAdder();

  static void install() {
    System.setProperty(LoggerFactory.PROVIDER_PROPERTY_KEY, LogCounter.class.getName());
    LoggerFactory.getILoggerFactory();
    // The copy of SLF4J inside the local API reads the same property, and cannot use this class.
    System.clearProperty(LoggerFactory.PROVIDER_PROPERTY_KEY);
  }

  @Override
  public ILoggerFactory getLoggerFactory() {
    return name -> new CountingLogger();
  }

  private static final class CountingLogger extends LegacyAbstractLogger {
    private static final long serialVersionUID = 1;

    @Override
    public boolean isTraceEnabled() {
      return false;
    }

    @Override
    public boolean isDebugEnabled() {
      return false;
    }

    @Override
    public boolean isInfoEnabled() {
      return true;
    }

    @Override
    public boolean isWarnEnabled() {
      return true;
    }

    @Override
    public boolean isErrorEnabled() {
      return true;
    }

    @Override
    protected String getFullyQualifiedCallerName() {
      return getClass().getName();
    }

    @Override
    protected void handleNormalizedLoggingCall(
        Level level,
        @Nullable Marker marker,
        String pattern,
        Object @Nullable [] arguments,
        @Nullable Throwable failure) {
      LINES.increment();
    }
  }
}
