/** The load generator behind {@code logboom load}. */
@NullMarked
package io.logboom.load;

import org.jspecify.annotations.NullMarked;
