/** Buffers and scans that every stage shares. */
@NullMarked
package io.logboom.bytes;

import org.jspecify.annotations.NullMarked;
