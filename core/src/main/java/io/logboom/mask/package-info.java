/** Takes secrets out of a record before any step or output sees it. */
@NullMarked
package io.logboom.mask;

import org.jspecify.annotations.NullMarked;
