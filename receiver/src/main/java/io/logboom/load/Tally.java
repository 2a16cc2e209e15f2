package io.logboom.load;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/** What the receiver has taken, and how late. Any thread may add to it; one thread at a time reads. */
final class Tally {
    private static final int DIGITS = 3;
    private static final long MAX_MICROS = TimeUnit.HOURS.toMicros(1);

    private final Recorder recorder = new Recorder(MAX_MICROS, DIGITS);
    private final Histogram whole = new Histogram(MAX_MICROS, DIGITS);
    private final LongAdder bytes = new LongAdder();

    /** Latency counts from when the oldest was due, so a stall is charged to every record that it held up. */
    void taken(int records, int recordBytes, long dueNanos) {
        recorder.recordValueWithCount(Math.clamp((System.nanoTime() - dueNanos) / 1000, 0, MAX_MICROS), records);
        bytes.add(recordBytes);
    }

    /** The latencies since the last call, in microseconds. */
    synchronized Histogram interval() {
        Histogram interval = recorder.getIntervalHistogram();
        whole.add(interval);
        return interval;
    }

    /** The latencies up to the last {@link #interval}. */
    synchronized Histogram whole() {
        return whole.copy();
    }

    long bytes() {
        return bytes.sum();
    }
}
