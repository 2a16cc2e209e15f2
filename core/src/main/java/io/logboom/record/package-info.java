/** The reused view through which every stage sees a record. */
@NullMarked
package io.logboom.record;

import org.jspecify.annotations.NullMarked;
