/** Coverage-guided fuzzing of each parser, with Jazzer. */
@NullMarked
package io.logboom.bench.fuzz;

import org.jspecify.annotations.NullMarked;
