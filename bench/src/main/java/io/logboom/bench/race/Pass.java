package io.logboom.bench.race;

import io.logboom.testbed.Child;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/** One sending of many records, counted only if every one of them was delivered. */
record Pass(double recordsPerCpuSecond, double recordsPerSecond) {
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final long GIVE_UP_NANOS = TimeUnit.SECONDS.toNanos(10);
    /** The clock stops here, since a peer may hold its last buffer for a second. */
    private static final double NEARLY_ALL = 0.98;

    /** Throws if the marks that arrive are not {@code expected}. */
    static Pass run(Child receiver, Callable<?> sending, long records, Arrivals arrivals, Arrivals.Tally expected)
            throws Exception {
        arrivals.reset();
        Duration cpuBefore = receiver.cpuTime();
        long start = System.nanoTime();
        sending.call();
        TreeMap<Long, Long> reachedAt = new TreeMap<>(Map.of(arrivals.progress(), System.nanoTime()));
        Arrivals.Tally found = new Arrivals.Tally(0, 0);
        for (long stillNanos = 0; found.marks() < expected.marks() && stillNanos < GIVE_UP_NANOS; ) {
            long asking = System.nanoTime();
            reachedAt.putIfAbsent(arrivals.progress(), asking);
            LockSupport.parkNanos(POLL_NANOS + System.nanoTime() - asking);
            stillNanos = asking - reachedAt.lastEntry().getValue();
            // Reading the output competes for the cores, so it waits until the receiver seems done.
            if (stillNanos > 3 * POLL_NANOS) {
                found = arrivals.tally();
            }
        }
        Duration cpu = receiver.cpuTime().minus(cpuBefore);
        if (!found.equals(expected)) {
            throw new IOException("delivered %,d of %,d records%s%n%s"
                    .formatted(
                            found.marks(),
                            expected.marks(),
                            found.marks() == expected.marks() ? ", but not those sent" : "",
                            receiver.log().lines().limit(5).collect(Collectors.joining("\n"))));
        }
        long end = reachedAt
                .ceilingEntry((long) ((double) reachedAt.lastKey() * NEARLY_ALL))
                .getValue();
        return new Pass(records * 1e9 / (double) cpu.toNanos(), records * NEARLY_ALL * 1e9 / (double) (end - start));
    }
}
