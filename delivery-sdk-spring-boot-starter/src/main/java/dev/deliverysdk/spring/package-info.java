/** Spring Boot auto-configuration: clients from {@code delivery.*}, metrics and webhooks. */
@NullMarked
package dev.deliverysdk.spring;

import org.jspecify.annotations.NullMarked;
