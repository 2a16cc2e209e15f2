/** Finds values in JSON text, which may be cut short or malformed, without building a tree. */
@NullMarked
package io.logboom.json;

import org.jspecify.annotations.NullMarked;
