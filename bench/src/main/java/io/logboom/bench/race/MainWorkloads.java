package io.logboom.bench.race;

import static io.logboom.bench.race.Workload.CONNECTIONS;
import static io.logboom.bench.race.Workload.JSON_FILE;
import static io.logboom.bench.race.Workload.SYSLOG;
import static io.logboom.bench.race.Workload.TCP;

import io.logboom.bench.race.Contender.Rsyslog;
import io.logboom.bench.traffic.Bodies;
import io.logboom.bench.traffic.Corpus;
import io.logboom.bench.traffic.Paced;
import io.logboom.bench.traffic.RelpFlood;
import io.logboom.bench.traffic.Shapes;
import io.logboom.bench.traffic.TcpFlood;
import io.logboom.bench.traffic.TlsFlood;
import io.logboom.bench.traffic.Wire;
import io.logboom.bytes.Bytes;
import io.logboom.encode.Encoder;
import io.logboom.encode.Format;
import io.logboom.record.Sender;
import io.logboom.stats.WallClock;
import io.logboom.stream.ByteStream;
import io.logboom.stream.Decoding;
import io.logboom.stream.Workspace;
import io.logboom.time.Zone;
import io.netty.buffer.Unpooled;
import java.util.List;

/** The rows of the race: the jobs that logboom is mostly given. */
final class MainWorkloads {
    static final String UNPARSED = TCP + "parse: none\n";
    private static final String EVENT_START = "^[0-9]{4}-[0-9]{2}-[0-9]{2} ";
    /** rsyslog holds each connection's last event until another starts. */
    private static final String LAST_EVENT = "2026-12-01 10:00:00,000 INFO end\n";
    /** Slow enough that no contender drops a datagram. */
    private static final int DATAGRAMS_PER_SECOND = 100_000;

    private MainWorkloads() {}

    static List<Workload> all() {
        return List.of(
                Workload.json("json", Shapes.usual(), CONNECTIONS).against(List.of(new Contender.Limit(jsonGrowth()))),
                Workload.keyed("keyed", 200),
                Workload.of("raw", Shapes.usual(), TCP, "all: {file: \"@OUT@/all.log\", format: raw}")
                        .againstRsyslog("raw")
                        .againstSyslogNg(CONNECTIONS, "flags(no-parse)", "destination(raw);"),
                Workload.json("json-1-connection", Shapes.usual(), 1),
                Workload.json("json-1000-connections", Shapes.usual(), 1000),
                Workload.of("kafka", Shapes.usual(), TCP, """
                                stream:
                                  kafka: {bootstrap: "@BROKER@", topic: @TOPIC@, properties: {compression.type: lz4}}
                                  key: "{host}"
                                """)
                        .deliveredToKafka()
                        .againstRsyslog("kafka")
                        .againstSyslogNg(CONNECTIONS, SYSLOG, "destination(kafka);"),
                grouped("multiline", "multiline: {start: '" + EVENT_START + "'}")
                        .against(Rsyslog.both(
                                "multiline", Rsyslog.tcp("framing.delimiter.regex=\"" + EVENT_START + "\""))),
                Workload.of(
                                "extract",
                                Shapes.syslog(200, Bodies::json),
                                TCP
                                        + "steps: [{json_extract: {field: message, extract_fields: [level, error.code, meta.service]}}]",
                                JSON_FILE)
                        .againstRsyslog("extract")
                        .againstSyslogNg(
                                CONNECTIONS, SYSLOG, "parser { json-parser(prefix(\"j.\")); }; destination(extract);"),
                Workload.of(
                                "tls",
                                Shapes.usual(),
                                "listen: tls://127.0.0.1:@PORT@\ntls: {cert: @CERT@, key: @KEY@}",
                                JSON_FILE)
                        .sentBy(corpus -> new TlsFlood(new Wire(corpus, Wire::line), CONNECTIONS))
                        .against(Rsyslog.both(
                                "json",
                                "module(load=\"imtcp\" streamDriver.name=\"ossl\" streamDriver.mode=\"1\" streamDriver.authMode=\"anon\")\n"
                                        + Rsyslog.input("imtcp", "")))
                        .againstSyslogNg(
                                CONNECTIONS,
                                SYSLOG
                                        + " transport(tls) tls(cert-file(\"@CERT@\") key-file(\"@KEY@\") peer-verify(no))",
                                "destination(json);"),
                Workload.of("relp", Shapes.usual(), "listen: relp://127.0.0.1:@PORT@", JSON_FILE)
                        .sentBy(corpus -> new RelpFlood(corpus, CONNECTIONS))
                        .against(Rsyslog.both("json", "module(load=\"imrelp\")\n" + Rsyslog.input("imrelp", ""))),
                Workload.of("udp", Shapes.usual(), "listen: udp://127.0.0.1:@PORT@", JSON_FILE)
                        .sentBy(corpus -> Paced.datagrams(corpus, DATAGRAMS_PER_SECOND))
                        .against(Rsyslog.both(
                                "json",
                                "module(load=\"imudp\" batchSize=\"128\")\n"
                                        + Rsyslog.input("imudp", "rcvbufSize=\"16m\"")))
                        .againstSyslogNg(
                                CONNECTIONS, SYSLOG + " transport(udp) so-rcvbuf(16777216)", "destination(json);"));
    }

    /** An application's log, a tenth of whose events have a stack trace. */
    static Workload grouped(String name, String settings) {
        return grouped(name, Bodies.applicationLog(Bodies::javaTrace), UNPARSED, settings);
    }

    /** Beside the same bytes on the same input, with no grouping. */
    static Workload grouped(String name, Corpus.Shape events, String input, String grouping) {
        return ofEvents(name, events, input + grouping).beside(ofEvents("ungrouped", events, input));
    }

    private static Workload ofEvents(String name, Corpus.Shape events, String input) {
        return Workload.of(name, events, input, JSON_FILE)
                .sentBy(corpus -> new TcpFlood(new Wire(corpus, Wire::line), CONNECTIONS, LAST_EVENT));
    }

    /** How many bytes of JSON logboom writes for a byte of the usual records. */
    private static double jsonGrowth() {
        byte[] lines = Corpus.of(Shapes.usual(), 1).lines();
        Encoder encoder = Format.JSON.lineEncoder("race", true);
        Bytes json = new Bytes();
        Workspace workspace = new Workspace(Decoding.defaults());
        workspace.setTime(WallClock.micros(), 0);
        new ByteStream(workspace, new Sender("127.0.0.1", null, Zone.UTC), record -> encoder.append(json, record))
                .read(Unpooled.wrappedBuffer(lines));
        return json.length() / (double) lines.length;
    }
}
