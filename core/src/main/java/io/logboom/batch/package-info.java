/** Gathers encoded records: in chunks that cross threads, then in batches by key. */
@NullMarked
package io.logboom.batch;

import org.jspecify.annotations.NullMarked;
