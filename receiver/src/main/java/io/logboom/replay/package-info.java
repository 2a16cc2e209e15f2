/** Sends dead letters, and spools whose output is gone, through a running output again. */
@NullMarked
package io.logboom.replay;

import org.jspecify.annotations.NullMarked;
