package io.logboom.stats;

import static java.util.Objects.requireNonNull;

import io.logboom.encode.Encoder;
import io.logboom.encode.JsonEncoder;
import io.logboom.record.Failure;
import io.logboom.record.RecordSink;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** One input's counters. They outlive reloads. */
public final class InputStats {
    private final LongAdder records = new LongAdder();
    private final LongAdder bytes = new LongAdder();
    private final Map<Failure, LongAdder> failures = new EnumMap<>(Failure.class);
    private final Map<String, LongAdder> events = new ConcurrentHashMap<>();
    private final AtomicInteger pausedLanes = new AtomicInteger();
    private final AtomicInteger connections = new AtomicInteger();
    private final SenderTable senders = new SenderTable();
    private volatile Tap[] taps = {};
    private volatile long pausedSinceMicros;

    public InputStats() {
        for (Failure failure : Failure.values()) {
            failures.put(failure, new LongAdder());
        }
    }

    /** For one lane: sees each record after its steps. */
    public RecordSink observer() {
        Encoder json = new JsonEncoder();
        return record -> {
            Failure failure = record.failure();
            if (failure != null) {
                requireNonNull(failures.get(failure)).increment();
            }
            for (Tap tap : taps) {
                tap.offer(record, json);
            }
        };
    }

    public synchronized void attach(Tap tap) {
        taps = Stream.concat(Arrays.stream(taps), Stream.of(tap)).toArray(Tap[]::new);
    }

    public synchronized void detach(Tap tap) {
        taps = Arrays.stream(taps).filter(other -> !other.equals(tap)).toArray(Tap[]::new);
    }

    public SenderTable senders() {
        return senders;
    }

    public void read(int count) {
        bytes.add(count);
    }

    public void received(int count) {
        if (count > 0) {
            records.add(count);
        }
    }

    /** Counts a connection or datagram that was turned away or lost. The reason is our word, never a sender's. */
    public void turnedAway(String reason, long count) {
        events.computeIfAbsent(reason, _ -> new LongAdder()).add(count);
    }

    public void connected(boolean opened) {
        connections.addAndGet(opened ? 1 : -1);
    }

    public void paused(boolean began) {
        if (began && !isPaused()) {
            pausedSinceMicros = WallClock.micros();
        }
        pausedLanes.addAndGet(began ? 1 : -1);
    }

    /** The last time at which a sender could have been heard. During a pause, the silence is ours. */
    public long listenedUntil(long nowMicros) {
        return isPaused() ? pausedSinceMicros : nowMicros;
    }

    public long records() {
        return records.sum();
    }

    public long bytes() {
        return bytes.sum();
    }

    public long failed(Failure failure) {
        return requireNonNull(failures.get(failure)).sum();
    }

    public Map<String, Long> turnedAway() {
        Map<String, Long> counts = new TreeMap<>();
        events.forEach((reason, count) -> counts.put(reason, count.sum()));
        return counts;
    }

    public int connections() {
        return connections.get();
    }

    public boolean isPaused() {
        return pausedLanes.get() > 0;
    }
}
