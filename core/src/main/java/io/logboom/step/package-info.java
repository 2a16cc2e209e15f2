/** The steps that change, refuse or drop a record between grouping and the outputs. */
@NullMarked
package io.logboom.step;

import org.jspecify.annotations.NullMarked;
