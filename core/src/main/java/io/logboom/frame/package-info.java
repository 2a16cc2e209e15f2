/** Cuts a byte stream into frames. Framers never decode text. */
@NullMarked
package io.logboom.frame;

import org.jspecify.annotations.NullMarked;
