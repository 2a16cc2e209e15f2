package io.logboom.listen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.logboom.service.Numbered;
import io.logboom.testbed.Certificates;
import io.logboom.testbed.Checkout;
import io.logboom.testbed.Child;
import io.logboom.testbed.Json;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import io.logboom.testbed.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the examples of docs/senders.md with the real programs. */
class SendersIT {
    private static final int RECORDS = 2000;

    @TempDir
    static Path folder;

    private static Logboom logboom;
    private int earlierRecords;

    @BeforeAll
    static void start() throws IOException {
        assumeTrue(Programs.canUse("openssl"));
        Certificates authority = Certificates.authority(folder, "ca");
        authority.server("server", Certificates.RSA);
        authority.client("client", "web-1.example.com");
        String inputs = block("# Senders")
                .replace("/etc/ssl/logs", folder.toString())
                .replaceAll("0\\.0\\.0\\.0:\\d+", "127.0.0.1:0");
        logboom = Logboom.start(folder, inputs + """
                  balanced: {listen: "tcp://127.0.0.1:0", proxy_protocol: {from: [127.0.0.1]}}
                outputs:
                  out: {file: all.log}
                """);
    }

    @AfterAll
    static void stop() {
        if (logboom != null) {
            logboom.close();
        }
    }

    @BeforeEach
    void skipEarlierRecords() {
        earlierRecords = logboom.lines("all.log").size();
    }

    private static String block(String heading) throws IOException {
        String page = Files.readString(Checkout.root().resolve("docs/senders.md"));
        return page.substring(page.indexOf(heading + "\n")).split("```\\w*\n", -1)[1];
    }

    private static String example(String heading, String inputOn5514) throws IOException {
        Map<String, String> inputs = Map.of("5514", inputOn5514, "6514", "tls", "2514", "relp", "2515", "relp-tls");
        return Pattern.compile("5514|6514|2514|2515")
                .matcher(block("# " + heading))
                .replaceAll(port -> "" + logboom.port(inputs.get(port.group())))
                .replace("logs.example.com", "localhost")
                .replace("/etc/ssl/logs", folder.toString());
    }

    private List<String> awaitRecords(String app, int count, String... fields) {
        logboom.await(count + " records", () -> recordsOf(app).size() >= count);
        return Wire.fields(recordsOf(app), fields);
    }

    private List<String> recordsOf(String app) {
        return logboom.lines("all.log").stream()
                .skip(earlierRecords)
                .filter(line -> line.contains("\"app\":\"" + app + "\""))
                .toList();
    }

    private void assertRelays(Child relay, int port, String peer) throws IOException {
        relay.awaitPort(port);
        Ports.send(port, Numbered.wire(0, RECORDS));
        relay.await("all records", () -> recordsOf("app").size() >= RECORDS);
        List<String> rebuilt = Json.parseAll(recordsOf("app")).stream()
                .map(record -> "<14>Mar 18 08:15:42 " + record.get("host").asString() + " app: "
                        + record.get("message").asString().strip())
                .sorted()
                .toList();
        Numbered.assertSame(
                rebuilt, Numbered.lines(0, RECORDS).stream().sorted().toList());
        assertThat(Wire.fields(recordsOf("app"), "peer")).containsOnly(peer);
    }

    @ParameterizedTest
    @CsvSource({
        "TCP, ossl, -",
        "RELP, ossl, -",
        "TLS, ossl, web-1.example.com",
        "TLS, gtls, web-1.example.com",
        "RELP and TLS, ossl, web-1.example.com"
    })
    void rsyslog(String transport, String driver, String peer, @TempDir Path own) throws IOException {
        assumeTrue(Programs.canUse("rsyslogd"));
        int port = Ports.free();
        String input = """
                global(workDirectory="%s")
                module(load="imptcp")
                input(type="imptcp" address="127.0.0.1" port="%d")
                """.formatted(own, port);
        try (Child relay = Programs.rsyslog(
                own, input + example("rsyslog over " + transport, "tcp").replace("ossl", driver))) {
            assertRelays(relay, port, peer);
        }
    }

    @ParameterizedTest
    @CsvSource({"TCP, -", "TLS, web-1.example.com"})
    void syslogNg(String transport, String peer, @TempDir Path own) throws IOException {
        assumeTrue(Programs.canUse("syslog-ng"));
        int port = Ports.free();
        String source = """
                @version: 3.38
                source s_src { network(ip("127.0.0.1") port(%d) keep-hostname(yes) use-dns(no)); };
                """.formatted(port);
        try (Child relay = Programs.syslogNg(own, source + example("syslog-ng over " + transport, "tcp"))) {
            assertRelays(relay, port, peer);
        }
    }

    @Test
    void python() throws IOException {
        assumeTrue(Programs.canUse("python3"));
        Child python = Child.run(folder, "python3", "-c", example("Python", "udp") + "logging.error('two\\nlines')");
        assertThat(python.log()).isEmpty();
        assertThat(awaitRecords("shop", 2, "severity", "message")).containsExactly("warning hello", "err two\nlines");
    }

    @Test
    void shell() throws IOException {
        assumeTrue(Programs.canUse("logger"));
        assertThat(Child.run(folder, "sh", "-ec", example("Shell", "tcp")).exitCode())
                .isZero();
        assertThat(awaitRecords("shop", 2, "peer", "message"))
                .containsExactlyInAnyOrder("- hello", "web-1.example.com hello");
    }

    @ParameterizedTest
    @ValueSource(strings = {"send-proxy", "send-proxy-v2"})
    void haproxy(String version, @TempDir Path own) throws IOException {
        assumeTrue(Programs.canUse("haproxy"));
        int port = Ports.free();
        Files.writeString(
                own.resolve("haproxy.cfg"),
                "global\n  maxconn 100\n"
                        + example("HAProxy in front", "balanced")
                                .replace("bind :514", "bind 127.0.0.1:" + port)
                                .replace("localhost", "127.0.0.1")
                                .replace("send-proxy-v2", version));
        try (Child haproxy = new Child(own, List.of(Programs.path("haproxy"), "-db", "-f", "haproxy.cfg"), Map.of())) {
            haproxy.awaitPort(port);
            Wire.deliver("127.0.0.9", port, "<14>shop[1]: hello\n");
            assertThat(awaitRecords("shop", 1, "source", "message")).containsExactly("127.0.0.9 hello");
            assertThat(logboom.log()).as("health checks are silent").doesNotContain("WARN Input balanced");
        }
    }
}
