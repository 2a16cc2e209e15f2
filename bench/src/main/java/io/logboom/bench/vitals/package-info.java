/** Start-up time, cost when idle, and latency. */
@NullMarked
package io.logboom.bench.vitals;

import org.jspecify.annotations.NullMarked;
