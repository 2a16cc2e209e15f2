package io.logboom.bench.race;

import io.logboom.bench.traffic.Corpus;
import io.logboom.bench.traffic.Transmitter;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One row of the race.
 *
 * @param share how much of the usual number of bytes a pass sends; less where a peer is very slow
 * @param copies how many outputs each record reaches
 */
record Workload(
        String name,
        Corpus.Shape shape,
        Function<Corpus, Transmitter> transmitter,
        List<Contender> contenders,
        double share,
        int copies) {

    static Workload of(String name, Corpus.Shape shape, Function<Corpus, Transmitter> transmitter, Contender logboom) {
        return new Workload(name, shape, transmitter, List.of(logboom), 1, 1);
    }

    Workload against(List<Contender> peers) {
        return new Workload(
                name,
                shape,
                transmitter,
                Stream.concat(contenders.stream(), peers.stream()).toList(),
                share,
                copies);
    }

    Workload against(Contender peer) {
        return against(List.of(peer));
    }

    Workload scaled(double by) {
        return new Workload(name, shape, transmitter, contenders, by, copies);
    }

    Workload reaching(int outputs) {
        return new Workload(name, shape, transmitter, contenders, share, outputs);
    }
}
