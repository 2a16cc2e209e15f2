/** Turns a frame into a record: its charset, its syslog header and a relay's escapes. */
@NullMarked
package io.logboom.parse;

import org.jspecify.annotations.NullMarked;
