/** Measurements. Each is one subcommand of {@code bench/run}. */
@NullMarked
package io.logboom.bench;

import org.jspecify.annotations.NullMarked;
