/** Joins lines into records. There is one grouper; each mode is a rule for it. */
@NullMarked
package io.logboom.group;

import org.jspecify.annotations.NullMarked;
