/** The command line. Each command is one class. */
@NullMarked
package io.logboom.cli;

import org.jspecify.annotations.NullMarked;
