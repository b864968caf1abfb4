package dev.deliverysdk.content;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names the content type of a model, the element of one of its properties, or the option or term of
 * an enum constant. Without it, the codename is the Java name in snake case. On a property, put it
 * on the record component, the field, the getter or the setter.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
// With PARAMETER among these, Kotlin 2.2 would warn at every use in a data class.
@Target({ElementType.TYPE, ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.METHOD})
public @interface Codename {
  /** The codename, as the CMS shows it. */
  String value();
}
