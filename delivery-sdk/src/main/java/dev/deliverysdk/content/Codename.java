package dev.deliverysdk.content;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names the content type of a record, the element of a record component, or the option or term of
 * an enum constant. Without it, the codename is the Java name in snake case.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Codename {
  /** The codename, as the CMS shows it. */
  String value();
}
