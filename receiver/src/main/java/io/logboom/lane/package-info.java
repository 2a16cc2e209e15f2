/** An input's event loops: each takes reads through the stages of {@code core} and into the outputs' rings. */
@NullMarked
package io.logboom.lane;

import org.jspecify.annotations.NullMarked;
