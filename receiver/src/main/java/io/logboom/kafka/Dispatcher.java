package io.logboom.kafka;

import io.logboom.batch.Chunk;
import java.time.Duration;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Gives records to one producer, and never waits for it.
 *
 * <p>Invariant: within a queue, records reach the producer in the spool's order. One that cannot be sent blocks its
 * queue for the rest of the round, and each round starts at the oldest flight.
 */
final class Dispatcher {
    private final Producer<byte[], byte[]> producer;
    private final Topics topics;
    private final boolean placesKeys;
    private final ExactArrays keys = new ExactArrays(256);
    private final ExactArrays values = new ExactArrays(2048);
    private long round;
    private long nowNanos;
    private Long millis = 0L;
    private @Nullable Throwable failure;

    /** Throws a KafkaException if the producer cannot be built. */
    Dispatcher(ClientProperties properties, long bufferBytes, Topics topics) {
        this.producer = new KafkaProducer<>(properties.with(bufferBytes));
        this.topics = topics;
        this.placesKeys = properties.usesDefaultPartitioner();
    }

    /** Why the producer must be replaced, or null. */
    @Nullable
    Throwable failure() {
        return failure;
    }

    void startRound(long number, long now) {
        round = number;
        nowNanos = now;
    }

    /** Sends the flight's unsent records as far as it can. Returns whether any was taken off its hands. */
    boolean send(Flight flight) {
        boolean any = false;
        try {
            for (int i = 0, count = flight.chunk.count(); i < count && failure == null; i++) {
                any |= flight.isUnsent(i) && send(flight, i);
            }
        } catch (KafkaException | IllegalStateException e) {
            failure = e;
        }
        flight.awaitAnswers();
        return any;
    }

    private boolean send(Flight flight, int record) {
        Chunk chunk = flight.chunk;
        Topic topic = topics.of(chunk, record);
        if (topic.checkedInRound != round) {
            check(topic);
        }
        if (!topic.isReady) {
            return refuseIfGivenUp(flight, record, topic);
        }
        int keyStart = chunk.destinationEnd(record);
        int keyEnd = chunk.keyEnd(record);
        byte[] key = keyStart == keyEnd ? null : keys.copy(chunk.names().array(), keyStart, keyEnd);
        Topic.Queue queue = key != null && placesKeys ? topic.queueOf(key) : topic.unplaced;
        if (queue.blockedInRound == round) {
            return false;
        }
        long received = chunk.receivedMicros(record) / 1000;
        if (received != millis) {
            millis = received;
        }
        byte[] value = values.copy(chunk.values().array(), chunk.valueStart(record), chunk.valueEnd(record));
        Exception atOnce = flight.offered(
                record,
                queue,
                producer.send(new ProducerRecord<>(topic.name, queue.partition, millis, key, value), flight));
        return atOnce == null || failedAtOnce(flight, record, queue, atOnce);
    }

    private boolean refuseIfGivenUp(Flight flight, int record, Topic topic) {
        if (topic.refusal == null) {
            return false;
        }
        topic.lastRefusedNanos = nowNanos;
        flight.refuse(record, topic.refusal);
        return true;
    }

    private boolean failedAtOnce(Flight flight, int record, Topic.Queue queue, Exception cause) {
        if (Failures.isForGood(cause)) {
            flight.refuse(record, Failures.refusal(cause));
            return true;
        }
        queue.blockedInRound = round;
        // A timeout is a lack of buffer space or metadata, which passes.
        if (!(cause instanceof TimeoutException)) {
            failure = cause;
        }
        return false;
    }

    private void check(Topic topic) {
        topic.checkedInRound = round;
        topic.isReady = topic.refusal == null && topic.fault != Diagnosis.Fault.FORBIDDEN && findPartitions(topic);
    }

    /**
     * Returns whether the topic has any. Asking also has the producer fetch the topic's metadata, and the broker create
     * it if it does that.
     */
    boolean findPartitions(Topic topic) {
        int count;
        try {
            count = producer.partitionsFor(topic.name).size();
        } catch (KafkaException e) {
            // Not known yet. If that lasts, a diagnosis will say why.
            return false;
        }
        if (count < topic.partitionCount()) {
            // The producer would wait for ever for those that are gone.
            failure = new KafkaException("the topic \"%s\" was made anew with fewer partitions".formatted(topic.name));
        }
        topic.setPartitions(count);
        return count > 0;
    }

    /** Every record that was sent is answered when this returns. */
    void close(Duration grace) {
        producer.close(grace);
    }
}
