package io.logboom.bench.race;

import io.logboom.bench.traffic.Corpus;
import io.logboom.bench.traffic.Transmitter;
import io.logboom.testbed.Child;
import java.util.concurrent.Callable;

/** A workload's records, and the passes that send them. */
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

    Workload workload() {
        return workload;
    }

    double recordBytes() {
        return corpus.meanBytes();
    }

    long firstCount() {
        return transmitter.firstCount((long) (FIRST_PASS_BYTES / corpus.meanBytes()));
    }

    /** The nearest number of records that a pass can have. */
    long count(double wanted) {
        return transmitter.count((long) Math.clamp(wanted, 1, MAX_PASS_BYTES / corpus.meanBytes()));
    }

    Pass pass(Child receiver, int port, Arrivals arrivals, long records) throws Exception {
        Arrivals.Tally expected =
                new Arrivals.Tally(records * workload.copies(), corpus.sumOfMarks(records) * workload.copies());
        Callable<Long> sending = () -> {
            transmitter.send(port, records);
            return records;
        };
        return Pass.run(receiver, sending, records, arrivals, expected);
    }
}
