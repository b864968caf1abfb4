/**
 * One attempt on the wire. Only this package knows Apache HttpComponents.
 *
 * <p>{@code Transport} turns a request into HTTP and times the attempt. {@code ConnectionPool}
 * finds it a {@code Connection}, on which it travels as an {@code Exchange}. A {@code Handshake}
 * makes each new connection.
 *
 * <p>The pool is our own, on HttpCore's sessions, because HttpClient's closes a shared connection
 * when one of its requests fails, and does not tell which requests a GOAWAY has turned away.
 */
@NullMarked
package dev.deliverysdk.internal.http;

import org.jspecify.annotations.NullMarked;
