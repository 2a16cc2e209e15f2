package io.logboom.bench.race;

import io.logboom.bench.traffic.Corpus;
import io.logboom.bench.traffic.Shapes;
import io.logboom.bench.traffic.TcpFlood;
import io.logboom.bench.traffic.Transmitter;
import io.logboom.bench.traffic.Wire;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One row of a race. The first contender is logboom.
 *
 * @param copies how many outputs each record reaches
 * @param toKafka whether records go to the broker rather than to files
 */
record Workload(
        String name,
        Corpus.Shape shape,
        Function<Corpus, Transmitter> transmitter,
        List<Contender> contenders,
        int copies,
        boolean toKafka) {
    static final int CONNECTIONS = 8;
    static final String TCP = "listen: tcp://127.0.0.1:@PORT@\n";
    static final String JSON_FILE = "all: {file: \"@OUT@/all.log\"}";
    static final String SYSLOG = "flags(syslog-protocol)";

    /** Lines over eight connections. */
    static Workload of(String name, Corpus.Shape shape, String input, String outputs) {
        return new Workload(name, shape, lines(CONNECTIONS), List.of(new Contender.Ours(input, outputs)), 1, false);
    }

    /** Parse, and write JSON lines. */
    static Workload json(String name, Corpus.Shape shape, int connections) {
        return of(name, shape, TCP, JSON_FILE)
                .sentBy(lines(connections))
                .againstRsyslog("json")
                .againstSyslogNg(connections, SYSLOG, "destination(json);");
    }

    /** A raw file for each host. */
    static Workload keyed(String name, int hosts) {
        return of(name, Shapes.syslog(hosts, Shapes::message), TCP, "hosts: {file: \"@OUT@/{host}.log\", format: raw}")
                .againstRsyslog("keyed")
                .againstSyslogNg(CONNECTIONS, "flags(syslog-protocol store-raw-message)", "destination(keyed);");
    }

    static Function<Corpus, Transmitter> lines(int connections) {
        return corpus -> new TcpFlood(new Wire(corpus, Wire::line), connections, "");
    }

    Workload sentBy(Function<Corpus, Transmitter> other) {
        return new Workload(name, shape, other, contenders, copies, toKafka);
    }

    Workload against(List<Contender> peers) {
        List<Contender> all = Stream.concat(contenders.stream(), peers.stream()).toList();
        return new Workload(name, shape, transmitter, all, copies, toKafka);
    }

    Workload beside(Workload baseline) {
        return against(List.of(new Contender.Baseline(baseline)));
    }

    Workload againstRsyslog(String ruleset) {
        return against(Contender.Rsyslog.both(ruleset, Contender.Rsyslog.tcp("")));
    }

    Workload againstSyslogNg(int connections, String sourceOptions, String path) {
        return against(List.of(new Contender.SyslogNg(connections, sourceOptions, path)));
    }

    Workload reaching(int outputs) {
        return new Workload(name, shape, transmitter, contenders, outputs, toKafka);
    }

    Workload deliveredToKafka() {
        return new Workload(name, shape, transmitter, contenders, copies, true);
    }

    Contender.Ours ours() {
        return (Contender.Ours) contenders.getFirst();
    }
}
