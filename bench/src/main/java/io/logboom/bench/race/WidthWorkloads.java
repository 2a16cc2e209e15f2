package io.logboom.bench.race;

import static io.logboom.bench.race.MainWorkloads.UNPARSED;
import static io.logboom.bench.race.Workload.CONNECTIONS;
import static io.logboom.bench.race.Workload.JSON_FILE;
import static io.logboom.bench.race.Workload.SYSLOG;
import static io.logboom.bench.race.Workload.TCP;

import io.logboom.bench.traffic.Bodies;
import io.logboom.bench.traffic.Paced;
import io.logboom.bench.traffic.Shapes;
import io.logboom.bench.traffic.Storm;
import io.logboom.bench.traffic.TcpFlood;
import io.logboom.bench.traffic.Wire;
import java.util.List;
import java.util.stream.Stream;

/** Each feature and each extreme, one thing changed from the json workload at a time. */
final class WidthWorkloads {
    private static final Workload JSON = Workload.json("json", Shapes.usual(), CONNECTIONS);

    private WidthWorkloads() {}

    static List<Workload> all() {
        return Stream.of(Stream.of(JSON), records(), senders(), outputs(), grouping(), steps())
                .flatMap(rows -> rows)
                .toList();
    }

    private static Stream<Workload> records() {
        return Stream.of(
                Workload.json("60-bytes", Bodies::tiny, CONNECTIONS),
                Workload.json("4-kilobytes", Shapes.syslog(200, Bodies.text(4000)), CONNECTIONS),
                Workload.json("100-kilobytes", Shapes.syslog(200, Bodies.text(100_000)), CONNECTIONS),
                Workload.json("quotes", Shapes.syslog(200, Bodies::json), CONNECTIONS),
                Workload.json("non-ascii", Shapes.syslog(200, Bodies::nonAscii), CONNECTIONS),
                Workload.json("invalid-bytes", Bodies.inLatin1(Shapes.syslog(200, Bodies::accented)), CONNECTIONS),
                Workload.of(
                                "charset",
                                Bodies.inLatin1(Shapes.syslog(200, Bodies::accented)),
                                TCP + "charset: ISO-8859-1",
                                JSON_FILE)
                        .againstSyslogNg(CONNECTIONS, SYSLOG + " encoding(\"ISO-8859-1\")", "destination(json);"),
                Workload.json("structured-data", Bodies::structuredData, CONNECTIONS),
                Workload.json("vendors", Bodies::vendor, CONNECTIONS));
    }

    private static Stream<Workload> senders() {
        return Stream.of(
                Workload.of("octet-counts", Shapes.usual(), TCP, JSON_FILE)
                        .sentBy(corpus -> new TcpFlood(new Wire(corpus, Wire::counted), CONNECTIONS, ""))
                        .againstRsyslog("json"),
                Workload.json("10000-connections", Shapes.usual(), 10_000),
                Workload.json("short-connections", Shapes.usual(), 1000)
                        .sentBy(corpus -> new Storm(new Wire(corpus, Wire::line))),
                Workload.json("trickle", Shapes.usual(), CONNECTIONS).sentBy(corpus -> Paced.lines(corpus, 1000)));
    }

    private static Stream<Workload> outputs() {
        return Stream.of(
                Workload.keyed("10-keys", 10),
                Workload.keyed("5000-keys", 5000),
                Workload.keyed("50000-keys", 50_000),
                Workload.of(
                                "template",
                                Shapes.usual(),
                                TCP,
                                "all: {file: \"@OUT@/all.log\", format: \"{timestamp} {host} {app}: {message}\"}")
                        .againstRsyslog("template")
                        .againstSyslogNg(CONNECTIONS, SYSLOG, "destination(line);"),
                Workload.of("three-outputs", Shapes.usual(), TCP, """
                                json: {file: "@OUT@/all.log"}
                                raw: {file: "@OUT@/all.raw", format: raw}
                                hosts: {file: "@OUT@/{host}.host", format: raw}
                                """)
                        .reaching(3)
                        .againstRsyslog("three")
                        .againstSyslogNg(
                                CONNECTIONS,
                                "flags(syslog-protocol store-raw-message)",
                                "destination(json); destination(keyed); destination(second);"),
                Workload.of("routing", Shapes.usual(), TCP, """
                                urgent: {file: "@OUT@/urgent.log", when: {severity: [emerg, alert, crit, err]}}
                                rest: {file: "@OUT@/rest.log", when: otherwise}
                                """).againstRsyslog("routing"));
    }

    private static Stream<Workload> grouping() {
        return Stream.of(
                MainWorkloads.grouped("preset-java", "multiline: {preset: java}"),
                MainWorkloads.grouped("presets-all", "multiline: {preset: [java, python, go, dotnet, ruby, node]}"),
                MainWorkloads.grouped("preset-timestamp", "multiline: {preset: timestamp}"),
                MainWorkloads.grouped(
                        "preset-python",
                        Bodies.applicationLog(Bodies::pythonTrace),
                        UNPARSED,
                        "multiline: {preset: python}"),
                MainWorkloads.grouped(
                        "preset-headerless",
                        Shapes.syslog(200, Bodies.applicationLog(Bodies::javaTrace)),
                        TCP,
                        "multiline: {preset: headerless}"),
                MainWorkloads.grouped("line-break-auto", "line_break: {type: auto}"),
                MainWorkloads.grouped("framing-delimiter", "framing: {delimiter: '(\\n)\\d{4}-'}"),
                MainWorkloads.grouped(
                        "framing-pattern", "framing: {pattern: '^\\d{4}-\\d\\d-\\d\\d ', location: start}"));
    }

    private static Stream<Workload> steps() {
        return Stream.of(
                step("set", "{set: {site: berlin}}"),
                step("rename", "{rename: {app: program}}"),
                step("remove", "{remove: [procid]}"),
                step("drop", "{drop: {host: nobody}}"),
                step("id", "{id: {into: id}}"),
                step("subnet", "{subnet: {field: source, into: subnet}}"),
                step("validate", "{validate: {source: {type: ip}}}"),
                step("regex", "{regex: {field: message, pattern: 'from (?<client>\\S+) port (?<port>\\d+)'}}"),
                Workload.of(
                                "mask",
                                Shapes.usual(),
                                TCP + "mask: [{matches: 'SHA256:\\w+', with: 'SHA256:***'}]",
                                JSON_FILE)
                        .againstSyslogNg(
                                CONNECTIONS,
                                SYSLOG,
                                "rewrite { subst('SHA256:\\w+', 'SHA256:***' value(\"MESSAGE\")); }; destination(json);"),
                heiDgaf("heidgaf", 1000),
                heiDgaf("heidgaf-100000-subnets", 100_000));
    }

    private static Workload step(String name, String step) {
        return Workload.of("step-" + name, Shapes.usual(), TCP + "steps: [" + step + "]", JSON_FILE)
                .beside(JSON);
    }

    private static Workload heiDgaf(String name, int subnets) {
        String input = UNPARSED + """
                steps:
                  - columns: {field: message, separator: " ", names: [time, status_code, client_ip, dns_server_ip, domain_name, record_type, response_ip, size]}
                  - validate:
                      status_code: [NOERROR, NXDOMAIN]
                      client_ip: {type: ip}
                      dns_server_ip: {type: ip}
                      domain_name: {type: hostname}
                      record_type: [A, AAAA]
                      response_ip: {type: ip}
                      size: {matches: '^\\d+b~\\d+$'}
                  - timestamp: {field: time, format: "%Y-%m-%dT%H:%M:%S.%fZ"}
                  - subnet: {field: client_ip, ipv4: 24, ipv6: 64, into: subnet_id}
                  - id: {into: logline_id}
                  - remove: [message, time]
                """;
        String output = "packets: {file: \"@OUT@/all.log\", key: \"{subnet_id}\", packets: {timeout: 1s}}";
        return Workload.of(name, Bodies.dns(subnets), input, output).beside(JSON);
    }
}
