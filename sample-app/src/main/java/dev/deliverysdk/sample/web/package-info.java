/** The pages: controllers, what their templates show, and the editor's sign-in. */
@NullMarked
package dev.deliverysdk.sample.web;

import org.jspecify.annotations.NullMarked;
