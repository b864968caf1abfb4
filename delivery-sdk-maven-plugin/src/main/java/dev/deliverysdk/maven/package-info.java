/** The goals {@code pull}, {@code generate} and {@code check}. Only Maven calls these classes. */
@NullMarked
package dev.deliverysdk.maven;

import org.jspecify.annotations.NullMarked;
