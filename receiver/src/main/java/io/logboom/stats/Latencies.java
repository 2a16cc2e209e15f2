package io.logboom.stats;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How long records took from receipt to delivery, in fixed buckets. Thread-safe. */
public final class Latencies {
    /** The buckets' upper ends. One more bucket holds what is slower. */
    public static final List<Long> BOUNDS_MILLIS =
            List.of(1L, 2L, 5L, 10L, 20L, 25L, 30L, 50L, 100L, 250L, 500L, 1000L, 2500L, 10_000L, 60_000L, 600_000L);

    private final AtomicLongArray counts = new AtomicLongArray(BOUNDS_MILLIS.size() + 1);
    private final DoubleAdder sumSeconds = new DoubleAdder();

    void record(long micros, long records) {
        int bucket = 0;
        while (bucket < BOUNDS_MILLIS.size() && micros > 1000 * BOUNDS_MILLIS.get(bucket)) {
            bucket++;
        }
        counts.addAndGet(bucket, records);
        sumSeconds.add(Math.max(micros, 0) / 1e6 * (double) records);
    }

    public long[] counts() {
        return IntStream.range(0, counts.length()).mapToLong(counts::get).toArray();
    }

    /** Null if nothing was counted. Within a bucket it interpolates, as Prometheus does. */
    public static @Nullable Double percentileMillis(long[] counts, double fraction) {
        double rank = fraction * (double) Arrays.stream(counts).sum();
        if (rank == 0) {
            return null;
        }
        double lower = 0;
        for (int bucket = 0; bucket < BOUNDS_MILLIS.size(); bucket++) {
            double upper = (double) BOUNDS_MILLIS.get(bucket);
            double count = (double) counts[bucket];
            if (rank <= count) {
                return lower + (upper - lower) * rank / count;
            }
            rank -= count;
            lower = upper;
        }
        return lower;
    }

    public double sumSeconds() {
        return sumSeconds.sum();
    }
}
