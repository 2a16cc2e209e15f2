/** What logboom says to its operator: log lines and errors. */
@NullMarked
package io.logboom.log;

import org.jspecify.annotations.NullMarked;
