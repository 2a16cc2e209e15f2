/** Writes a record as JSON, as it came or by a template, and names the place where it goes. */
@NullMarked
package io.logboom.encode;

import org.jspecify.annotations.NullMarked;
