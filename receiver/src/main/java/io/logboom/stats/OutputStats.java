package io.logboom.stats;

import io.logboom.log.SafeText;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One output's counters and health. They outlive reloads, and any thread may write them.
 *
 * <p>Invariant: taken = delivered + in flight + dropped.
 */
public final class OutputStats {
    private static final Logger LOG = LoggerFactory.getLogger(OutputStats.class);

    /** Something that went wrong, and when it began. */
    public record Trouble(String reason, Instant since) {}

    private final String name;
    private final AtomicLong taken = new AtomicLong();
    private final AtomicLong delivered = new AtomicLong();
    private final AtomicLong unsaved = new AtomicLong();
    private final Map<String, LongAdder> dropped = new ConcurrentHashMap<>();
    private final Map<String, LongSupplier> readings = new ConcurrentHashMap<>();
    private final Latencies latencies = new Latencies();
    private volatile @Nullable Trouble blocked;
    private volatile @Nullable Trouble failing;
    private volatile @Nullable Trouble lastError;

    public OutputStats(String name) {
        this.name = name;
        // A series that starts at zero lets an alert see its first rise.
        dropped("output_full", 0);
        dropped("dead_letter", 0);
    }

    /** They were offered to the ring. */
    public void taken(int records) {
        taken.addAndGet(records);
        unsaved.addAndGet(records);
    }

    /** They were in the spool when it was opened. */
    public void recovered(long records) {
        taken.addAndGet(records);
    }

    /** They are no longer in memory alone: they are in a file or spool, or were given to the dead letters. */
    public void saved(int records) {
        unsaved.addAndGet(-records);
    }

    /** {@code receivedMicros} is when the oldest of them was received. */
    public void delivered(long records, long receivedMicros) {
        delivered.addAndGet(records);
        latencies.record(WallClock.micros() - receivedMicros, records);
    }

    /** They were taken, and will never be delivered here. The reason is a metric's label. */
    public void dropped(String reason, long records) {
        dropped.computeIfAbsent(reason, _ -> new LongAdder()).add(records);
    }

    /** A record whose sender cannot be slowed met a full ring. */
    public void refusedAtTheDoor() {
        taken.incrementAndGet();
        dropped("output_full", 1);
    }

    /** Publishes a figure that only some outputs have, as the metric {@code logboom_<name>}. */
    public void publish(String metric, LongSupplier reading) {
        readings.put(metric, reading);
    }

    /** It can take nothing now, so its inputs are paused. Logged once, however often it is called. */
    public void blocked(String reason) {
        if (blocked == null) {
            LOG.error("Output {} is paused, and so are its inputs: {}. It resumes by itself", name, reason);
            blocked = error(reason);
        }
    }

    public void unblocked() {
        if (blocked != null) {
            blocked = null;
            LOG.info("Output {} has resumed", name);
        }
    }

    /** It takes records, but cannot deliver them. Logged once for each new reason. */
    public void failing(String reason) {
        Trouble known = failing;
        if (known == null || !known.reason.equals(reason)) {
            LOG.warn("Output {} cannot deliver: {}", name, reason);
            failing = error(reason);
        }
    }

    public void delivering() {
        if (failing != null) {
            failing = null;
            LOG.info("Output {} is delivering again", name);
        }
    }

    /** Keeps the reason for the status page, which must never show a record's contents. */
    public Trouble error(String reason) {
        Trouble trouble = new Trouble(SafeText.of(reason), Instant.now());
        lastError = trouble;
        return new Trouble(reason, trouble.since);
    }

    public boolean isBlocked() {
        return blocked != null;
    }

    public boolean isFailing() {
        return failing != null;
    }

    public @Nullable Trouble lastError() {
        return lastError;
    }

    public long taken() {
        return taken.get();
    }

    public long delivered() {
        return delivered.get();
    }

    public long unsaved() {
        return unsaved.get();
    }

    public Map<String, Long> dropped() {
        Map<String, Long> counts = new TreeMap<>();
        dropped.forEach((reason, count) -> counts.put(reason, count.sum()));
        return counts;
    }

    public Map<String, Long> readings() {
        Map<String, Long> values = new TreeMap<>();
        readings.forEach((metric, reading) -> values.put(metric, reading.getAsLong()));
        return values;
    }

    public Latencies latencies() {
        return latencies;
    }
}
