/** Takes a finished record to the outputs that want it. */
@NullMarked
package io.logboom.route;

import org.jspecify.annotations.NullMarked;
