/** Makes packets of a spool's records, on their way to Kafka or to files. */
@NullMarked
package io.logboom.packing;

import org.jspecify.annotations.NullMarked;
