/** The hand-over from the event loops to an output's thread. */
@NullMarked
package io.logboom.ring;

import org.jspecify.annotations.NullMarked;
