/** The race against rsyslog and syslog-ng. */
@NullMarked
package io.logboom.bench.race;

import org.jspecify.annotations.NullMarked;
