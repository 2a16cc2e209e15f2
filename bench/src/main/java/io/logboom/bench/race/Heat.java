package io.logboom.bench.race;

import io.logboom.bench.traffic.Corpus;
import io.logboom.bench.traffic.Transmitter;
import io.logboom.testbed.Child;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Measures one receiver on one workload: a warm-up, then passes that each take about the same time. */
final class Heat {
    private static final long FIRST_PASS_BYTES = 10_000_000;
    private static final long MAX_PASS_BYTES = 1_500_000_000;

    private final Workload workload;
    private final Corpus corpus;
    private final Transmitter transmitter;

    Heat(Workload workload, long seed) {
        this.workload = workload;
        this.corpus = Corpus.of(workload.shape(), seed);
        this.transmitter = workload.transmitter().apply(corpus);
    }

    double recordBytes() {
        return corpus.meanBytes();
    }

    /**
     * Warms up for {@code warmSeconds}: the first touch of a page costs more than later ones, and a JVM compiles.
     * A receiver that stays under {@code outclassedBelow} records per CPU-second gets one pass only.
     */
    List<Pass> run(Child receiver, Venue venue, Arrivals arrivals, Pace pace, double outclassedBelow) throws Exception {
        long records = count(FIRST_PASS_BYTES / corpus.meanBytes());
        long warmUntil = System.nanoTime() + (long) (pace.warmSeconds() * 1e9);
        do {
            // By CPU time, since the clock of a short pass is mostly a peer's wait for its last buffer.
            records = count(pass(receiver, venue, arrivals, records).recordsPerCpuSecond() * pace.passSeconds());
        } while (System.nanoTime() - warmUntil < 0);
        List<Pass> passes = new ArrayList<>();
        while (passes.size() < pace.passes()
                && (passes.isEmpty() || passes.getLast().recordsPerCpuSecond() >= outclassedBelow)) {
            passes.add(pass(receiver, venue, arrivals, records));
        }
        return passes;
    }

    private long count(double wanted) {
        return transmitter.count((long) Math.clamp(wanted, 1, MAX_PASS_BYTES / corpus.meanBytes()));
    }

    private Pass pass(Child receiver, Venue venue, Arrivals arrivals, long records) throws Exception {
        Arrivals.Tally expected =
                new Arrivals.Tally(records * workload.copies(), corpus.sumOfMarks(records) * workload.copies());
        Callable<Long> sending = () -> {
            transmitter.send(venue.port(), records);
            return records;
        };
        return Pass.run(receiver, sending, records, arrivals, expected);
    }

    record Pace(double warmSeconds, double passSeconds, int passes) {}
}
