/** Finds, parses and writes time stamps. */
@NullMarked
package io.logboom.time;

import org.jspecify.annotations.NullMarked;
