package io.logboom.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.batch.Chunk;
import io.logboom.bytes.KeyTable;
import io.logboom.encode.Template;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Finds each record's topic, and decides which topics are given up on. The sender's own. */
final class Topics {
    private static final int FORGET_AT = 10_000;
    /** A topic that no record has asked for in this time is no longer watched. */
    private static final long WATCH_NANOS = TimeUnit.MINUTES.toNanos(1);

    /** It overrides the topic that a record was spooled with, so that mending the config also mends the backlog. */
    private final @Nullable Topic fixed;

    private final Duration patience;
    private final Set<Topic> refusing = new HashSet<>();
    private KeyTable<Topic> byName = new KeyTable<>();

    Topics(Template topic, Duration patience) {
        byte[] name = topic.toString().getBytes(UTF_8);
        this.fixed = topic.isConstant() ? new Topic(name, 0, name.length) : null;
        this.patience = patience;
    }

    Topic of(Chunk chunk, int record) {
        if (fixed != null) {
            return fixed;
        }
        byte[] names = chunk.names().array();
        Topic topic = byName.find(names, chunk.destinationStart(record), chunk.destinationEnd(record));
        if (topic == null) {
            topic = new Topic(names, chunk.destinationStart(record), chunk.destinationEnd(record));
            byName.add(topic);
        }
        return topic;
    }

    /** Call when no record is on its way. */
    void forgetIfMany() {
        if (byName.size() > FORGET_AT + refusing.size()) {
            byName = new KeyTable<>();
            refusing.forEach(byName::add);
        }
    }

    /** Those whose records are refused. The broker is asked about them until they are mended or unused. */
    Set<Topic> refusing(long nowNanos) {
        refusing.removeIf(topic -> {
            if (nowNanos - topic.lastRefusedNanos > WATCH_NANOS) {
                topic.refusal = null;
            }
            return topic.refusal == null;
        });
        return refusing;
    }

    /** Takes the broker's word on a topic. Null is no complaint, or no answer. */
    void judge(Topic topic, Diagnosis.@Nullable Fault fault, long nowNanos) {
        if (fault == null) {
            topic.refusal = null;
        } else if (topic.fault == null) {
            topic.faultSinceNanos = nowNanos;
        } else if (fixed == null && nowNanos - topic.faultSinceNanos >= patience.toNanos()) {
            topic.refusal = fault.describe(topic.name);
            if (refusing.add(topic)) {
                topic.lastRefusedNanos = nowNanos;
            }
        }
        topic.fault = fault;
    }
}
