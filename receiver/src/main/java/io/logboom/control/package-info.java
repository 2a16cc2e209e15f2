/** The socket in {@code data_dir} over which commands talk to the running service. */
@NullMarked
package io.logboom.control;

import org.jspecify.annotations.NullMarked;
