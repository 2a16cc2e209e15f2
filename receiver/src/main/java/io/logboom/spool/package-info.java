/** The queue on disk that records wait in until their destination has confirmed them. docs/spool.md gives its format. */
@NullMarked
package io.logboom.spool;

import org.jspecify.annotations.NullMarked;
