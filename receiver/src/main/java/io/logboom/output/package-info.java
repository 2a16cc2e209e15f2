/** What all outputs share: their thread, the dead letters and the watch on free space. */
@NullMarked
package io.logboom.output;

import org.jspecify.annotations.NullMarked;
