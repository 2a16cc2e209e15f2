/** One sender's bytes on their way to becoming records. */
@NullMarked
package io.logboom.stream;

import org.jspecify.annotations.NullMarked;
