/** Delivery to Kafka, downstream of a spool. No class of Kafka's client is loaded until a config names such an output. */
@NullMarked
package io.logboom.kafka;

import org.jspecify.annotations.NullMarked;
