/** What a whole site does, with default settings, when editors, bots or the API turn on it. */
@NullMarked
package dev.deliverysdk.benchmarks.site;

import org.jspecify.annotations.NullMarked;
