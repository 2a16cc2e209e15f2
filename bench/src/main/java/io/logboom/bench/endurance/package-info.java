/** Long runs that must lose nothing and hold their memory: faults, a soak, and a large backlog. */
@NullMarked
package io.logboom.bench.endurance;

import org.jspecify.annotations.NullMarked;
