/** Gathers JSON records by key into packets, each sorted by time. */
@NullMarked
package io.logboom.packet;

import org.jspecify.annotations.NullMarked;
