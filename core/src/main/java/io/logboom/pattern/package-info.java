/** Regular expressions as people write them, translated for a linear-time engine and matched on bytes. */
@NullMarked
package io.logboom.pattern;

import org.jspecify.annotations.NullMarked;
