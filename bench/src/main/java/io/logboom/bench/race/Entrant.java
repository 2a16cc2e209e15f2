package io.logboom.bench.race;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A contender that is listening, and its passes so far. */
final class Entrant {
    private final Contender contender;
    private final Heat heat;
    private final int port;
    private final Arrivals arrivals;
    private final Receiver receiver;
    private final List<Pass> passes = new ArrayList<>();
    private long records;

    Entrant(Contender contender, Heat heat, int port, Arrivals arrivals, Receiver receiver) {
        this.contender = contender;
        this.heat = heat;
        this.port = port;
        this.arrivals = arrivals;
        this.receiver = receiver;
        this.records = heat.firstCount();
    }

    /** The first touch of a page costs more than later ones, and a JVM compiles. This also sizes the passes. */
    void warmUp(int leastPasses, double seconds, double passSeconds) throws Exception {
        long until = System.nanoTime() + (long) (seconds * 1e9);
        for (int i = 0; i < leastPasses || System.nanoTime() - until < 0; i++) {
            // By CPU time, since the clock of a short pass is mostly a peer's wait for its last buffer.
            records = heat.count(pass().recordsPerCpuSecond() * passSeconds);
        }
    }

    Result measure() throws Exception {
        passes.add(pass());
        return result();
    }

    private Pass pass() throws Exception {
        receiver.resume();
        return heat.pass(receiver.process(), port, arrivals, records);
    }

    private Result result() throws IOException {
        return new Result(contender, List.copyOf(passes), receiver.process().status("VmHWM"));
    }
}
