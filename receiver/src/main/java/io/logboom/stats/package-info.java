/** Counters that the pipeline's threads write and any thread may read. */
@NullMarked
package io.logboom.stats;

import org.jspecify.annotations.NullMarked;
