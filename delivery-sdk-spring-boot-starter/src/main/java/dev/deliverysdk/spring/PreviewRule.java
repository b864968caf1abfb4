package dev.deliverysdk.spring;

import jakarta.servlet.http.HttpServletRequest;

/**
 * A bean that says which requests of a Spring MVC application see drafts. It decides what a
 * controller method gets for a {@code DeliveryClient} parameter. An injected client is not
 * affected.
 */
@FunctionalInterface
public interface PreviewRule {
  /** Whether this request gets the preview client. It is asked after Spring Security has run. */
  boolean showsDrafts(HttpServletRequest request);
}
