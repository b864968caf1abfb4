package dev.deliverysdk.spring;

import static org.springframework.context.support.AbstractApplicationContext.APPLICATION_EVENT_MULTICASTER_BEAN_NAME;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.PayloadApplicationEvent;
import org.springframework.context.event.SimpleApplicationEventMulticaster;
import org.springframework.context.support.AbstractApplicationContext;

/**
 * Publishes changes so that every listener hears them. Spring would stop at the first one that
 * throws, and a fault in a search index would then cost a CDN its purge.
 */
final class ChangePublisher {
  private static final Logger LOG = LoggerFactory.getLogger(ChangePublisher.class);

  private ChangePublisher() {}

  /** Never throws, as the CMS would repeat a failed request for days and hold back later ones. */
  static void publish(ApplicationContext context, ContentChangedEvent event) {
    try {
      // An application with a multicaster of its own has chosen how listeners are called.
      if (context instanceof AbstractApplicationContext usual
          && !usual.containsBeanDefinition(APPLICATION_EVENT_MULTICASTER_BEAN_NAME)) {
        toEachListener(usual, event);
      } else {
        context.publishEvent(event);
      }
    } catch (RuntimeException fault) {
      report(fault);
    }
  }

  private static void toEachListener(
      AbstractApplicationContext context, ContentChangedEvent event) {
    var listeners = new SimpleApplicationEventMulticaster(context.getBeanFactory());
    listeners.setErrorHandler(ChangePublisher::report);
    context.getApplicationListeners().forEach(listeners::addApplicationListener);
    for (String name : context.getBeanNamesForType(ApplicationListener.class, true, false)) {
      listeners.addApplicationListenerBean(name);
    }
    listeners.multicastEvent(new PayloadApplicationEvent<>(context, event));
    if (context.getParent() != null) {
      publish(context.getParent(), event);
    }
  }

  private static void report(Throwable fault) {
    LOG.error("A listener for ContentChangedEvent failed", fault);
  }
}
