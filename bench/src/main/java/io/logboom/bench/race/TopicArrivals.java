package io.logboom.bench.race;

import io.logboom.testbed.Broker;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;

/** The records in one topic. */
final class TopicArrivals implements Arrivals {
    private final Broker broker;
    private final String topic;
    private final int partitions;
    private long before;

    TopicArrivals(Broker broker, String topic, int partitions) {
        this.broker = broker;
        this.topic = topic;
        this.partitions = partitions;
        broker.createTopic(topic, partitions);
    }

    @Override
    public long progress() {
        return broker.count(topic) - before;
    }

    @Override
    public Tally tally() {
        Marks marks = new Marks();
        broker.consume(topic, record -> marks.scan(record.value(), record.value().length));
        return marks.tally();
    }

    @Override
    public void reset() {
        before = broker.count(topic);
        Map<TopicPartition, RecordsToDelete> all = new HashMap<>();
        for (int partition = 0; partition < partitions; partition++) {
            all.put(new TopicPartition(topic, partition), RecordsToDelete.beforeOffset(-1));
        }
        broker.admin()
                .deleteRecords(all)
                .all()
                .toCompletionStage()
                .toCompletableFuture()
                .join();
    }

    @Override
    public void close() {
        broker.deleteTopic(topic);
    }
}
