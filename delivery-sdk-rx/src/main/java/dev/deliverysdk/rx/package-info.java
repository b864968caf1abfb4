/** The client as RxJava sources. */
@NullMarked
package dev.deliverysdk.rx;

import org.jspecify.annotations.NullMarked;
