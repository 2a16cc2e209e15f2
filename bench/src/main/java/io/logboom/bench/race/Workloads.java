package io.logboom.bench.race;

import io.logboom.bench.traffic.Corpus;
import io.logboom.bench.traffic.Shapes;
import io.logboom.bench.traffic.TcpFlood;
import io.logboom.bench.traffic.Transmitter;
import io.logboom.bench.traffic.Wire;
import java.util.List;
import java.util.function.Function;

/** The race's rows. */
final class Workloads {
    static final int CONNECTIONS = 8;
    static final String TCP = "listen: tcp://127.0.0.1:@PORT@\n";
    static final String JSON_FILE = "all: {file: \"@OUT@/all.log\"}";
    static final String SYSLOG_PROTOCOL = "flags(syslog-protocol)";

    private Workloads() {}

    static List<Workload> all() {
        return List.of(
                json("json", Shapes.usual(), CONNECTIONS),
                keyed("keyed", 200),
                Workload.of(
                                "raw",
                                Shapes.usual(),
                                lines(CONNECTIONS),
                                Contender.logboom(TCP, "all: {file: \"@OUT@/all.log\", format: raw}"))
                        .against(Contender.rsyslog("raw"))
                        .against(Contender.syslogNg(CONNECTIONS, "flags(no-parse)", "destination(raw);")),
                json("json-1-connection", Shapes.usual(), 1),
                json("json-1000-connections", Shapes.usual(), 1000));
    }

    static Workload json(String name, Corpus.Shape shape, int connections) {
        return Workload.of(name, shape, lines(connections), Contender.logboom(TCP, JSON_FILE))
                .against(Contender.rsyslog("json"))
                .against(Contender.syslogNg(connections, SYSLOG_PROTOCOL, "destination(json);"));
    }

    static Workload keyed(String name, int hosts) {
        return Workload.of(
                        name,
                        Shapes.syslog(hosts, Shapes::message),
                        lines(CONNECTIONS),
                        Contender.logboom(TCP, "hosts: {file: \"@OUT@/{host}.log\", format: raw}"))
                .against(Contender.rsyslog("keyed"))
                .against(Contender.syslogNg(
                        CONNECTIONS, "flags(syslog-protocol store-raw-message)", "destination(keyed);"));
    }

    static Function<Corpus, Transmitter> lines(int connections) {
        return corpus -> new TcpFlood(new Wire(corpus, Wire::line), connections, "");
    }
}
