/** Starts logboom and the real programs around it, for tests and benchmarks. Everything listens on loopback. */
@NullMarked
package io.logboom.testbed;

import org.jspecify.annotations.NullMarked;
