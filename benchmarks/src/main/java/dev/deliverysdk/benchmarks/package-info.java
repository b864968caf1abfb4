/** Reproduces every published figure, against servers on loopback. */
@NullMarked
package dev.deliverysdk.benchmarks;

import org.jspecify.annotations.NullMarked;
