package io.logboom.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.logboom.cli.Cases;
import io.logboom.testbed.Child;
import io.logboom.testbed.Json;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import io.logboom.testbed.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class RealSendersIT {
    @TempDir
    Path folder;

    private Logboom logboom;
    private int port;

    @BeforeEach
    void start() throws IOException {
        logboom = Logboom.start(folder, Numbered.config("file: all.log").replace("127.0.0.1", "[::]"));
        port = logboom.port("in");
    }

    @AfterEach
    void stop() {
        logboom.close();
    }

    @Test
    void everyWireCasePassesOverASocket() throws IOException {
        int seen = 0;
        for (var named : Cases.of("wire-cases.jsonl").toList()) {
            JsonNode testCase = named.getPayload();
            Ports.send(port, Cases.wire(testCase));
            List<String> lines =
                    logboom.awaitLines("all.log", seen + testCase.get("expect").size());
            Cases.assertMatches(testCase, Json.parseAll(lines.subList(seen, lines.size())), named.getName());
            seen = lines.size();
        }
        assertThat(seen).isPositive();
    }

    @Test
    void loggerInBothFormatsAndFramingsAndFamilies() throws IOException {
        assumeTrue(Programs.canUse("logger"));
        int sent = 0;
        for (String format : List.of("--rfc3164", "--rfc5424")) {
            for (String framing : List.of("--tcp", "--octet-count")) {
                String server = sent % 2 == 0 ? "127.0.0.1" : "::1";
                Child logger = Child.run(
                        folder,
                        "logger",
                        "--tcp",
                        framing,
                        format,
                        "-n",
                        server,
                        "-P",
                        "" + port,
                        "-t",
                        "job",
                        "--id=7",
                        "-p",
                        "local3.err",
                        "é \"x\"");
                assertThat(logger.exitCode()).isZero();
                JsonNode record =
                        Json.parse(logboom.awaitLines("all.log", ++sent).getLast());
                assertThat(Stream.of("source", "app", "procid", "facility", "severity", "message")
                                .map(field -> record.get(field).asString()))
                        .containsExactly(server, "job", "7", "local3", "err", "é \"x\"");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"traditional, RSYSLOG_TraditionalForwardFormat", "octet-counted, RSYSLOG_ForwardFormat"})
    void rsyslogForwards(String framing, String template) throws IOException {
        assumeTrue(Programs.canUse("rsyslogd"));
        int relayPort = Ports.free();
        try (Child relay = Programs.rsyslog(folder, """
                module(load="imptcp")
                input(type="imptcp" address="127.0.0.1" port="%d")
                action(type="omfwd" target="127.0.0.1" port="%d" protocol="tcp" TCP_Framing="%s" template="%s")
                """.formatted(relayPort, port, framing, template))) {
            relay.awaitPort(relayPort);
            Ports.send(relayPort, Numbered.wire(0, 5000));
            logboom.await(
                    "all records",
                    () -> logboom.lines("all.log").stream()
                                    .filter(line -> line.contains("record "))
                                    .count()
                            == 5000);
            List<String> rebuilt = Json.parseAll(logboom.lines("all.log")).stream()
                    .filter(record -> record.path("app").asString("").equals("app"))
                    .map(record -> "<14>Mar 18 08:15:42 " + record.get("host").asString() + " app: "
                            + record.get("message").asString())
                    .sorted()
                    .toList();
            Numbered.assertSame(
                    rebuilt, Numbered.lines(0, 5000).stream().sorted().toList());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"--stream", "--syslog-proto"})
    void loggenSends(String option) throws IOException {
        assumeTrue(Programs.canUse("loggen"));
        Programs.loggen(
                folder, "--inet", "--stream", option, "--number=3000", "--rate=1000000", "127.0.0.1", "" + port);
        List<String> lines = logboom.awaitLines("all.log", 3000);
        assertThat(Json.field(lines, "app")).hasSize(3000).containsOnly("prg00000");
        assertThat(Json.field(lines, "message").getLast()).contains("seq: 0000002999,");
    }
}
