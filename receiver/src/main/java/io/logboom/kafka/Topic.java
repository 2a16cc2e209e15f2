package io.logboom.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.bytes.KeyTable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the sender knows of one topic. */
final class Topic extends KeyTable.Entry {
    /** The records that must keep their order: those of one partition, or all whose partition the producer picks. */
    static final class Queue {
        final Topic topic;
        final @Nullable Integer partition;
        /** Once a record could not be sent in a round, those behind it wait for the next. */
        long blockedInRound = -1;

        Queue(Topic topic, @Nullable Integer partition) {
            this.topic = topic;
            this.partition = partition;
        }
    }

    final String name;
    final Queue unplaced = new Queue(this, null);
    /** The round in which {@link #isReady} was found out. */
    long checkedInRound = -1;

    boolean isReady;
    /** What the broker last said against it, and since when it has said so. */
    Diagnosis.@Nullable Fault fault;

    long faultSinceNanos;
    /** Why its records become dead letters for now, or null. */
    @Nullable
    String refusal;

    long lastRefusedNanos;
    private Queue[] partitions = {};

    Topic(byte[] names, int start, int end) {
        super(names, start, end);
        name = new String(key(), UTF_8);
    }

    int partitionCount() {
        return partitions.length;
    }

    void setPartitions(int count) {
        if (count != partitions.length) {
            Queue[] known = partitions;
            partitions = new Queue[count];
            Arrays.setAll(partitions, i -> i < known.length ? known[i] : new Queue(this, i));
        }
    }

    Queue queueOf(byte[] key) {
        return partitions[Murmur2.partition(key, partitions.length)];
    }
}
