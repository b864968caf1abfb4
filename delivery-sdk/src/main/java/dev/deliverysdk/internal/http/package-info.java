/** One attempt on the wire. Only this package knows HttpClient. */
@NullMarked
package dev.deliverysdk.internal.http;

import org.jspecify.annotations.NullMarked;
