package io.logboom.listen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.logboom.testbed.Certificates;
import io.logboom.testbed.Certificates.Issued;
import io.logboom.testbed.Child;
import io.logboom.testbed.Json;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Programs;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuardsIT {
    private static final String TCP = "in: {listen: 'tcp://127.0.0.1:0', %s}\n";
    private static final String TLS_OPENING = "\u0016\u0003\u0001\u0002\u0000\u0001";

    @TempDir
    Path folder;

    private final List<Socket> held = new ArrayList<>();

    @AfterEach
    void closeSockets() throws IOException {
        for (Socket socket : held) {
            socket.close();
        }
    }

    private Socket hold(String from, int port, String text) throws IOException {
        held.add(Wire.connect(from, port));
        Wire.write(held.getLast(), text);
        return held.getLast();
    }

    private String tlsInput() throws IOException {
        assumeTrue(Programs.canUse("openssl"));
        Issued server = Certificates.authority(folder, "ca").server("server", Certificates.EC);
        return "tls: {listen: 'tls://127.0.0.1:0', tls: {%s}}\n".formatted(server.settings());
    }

    @Test
    void theWrongProtocolGetsOneLineWithTheMendAndAFloodGetsFew() throws IOException {
        try (Logboom logboom = Logboom.start(
                folder, Wire.config(TCP.formatted("") + tlsInput() + "relp: {listen: 'relp://127.0.0.1:0'}"))) {
            Wire.awaitClose(hold("127.0.0.1", logboom.port("in"), TLS_OPENING));
            Wire.awaitClose(hold("127.0.0.1", logboom.port("in"), "--splunk-cooked-mode-v3--\0\0\0"));
            Wire.awaitClose(hold("127.0.0.1", logboom.port("in"), RelpClient.OPEN));
            Wire.awaitClose(hold("127.0.0.1", logboom.port("tls"), "<14>plain\n"));
            Wire.awaitClose(hold("127.0.0.1", logboom.port("relp"), "<14>plain\n"));
            assertThat(logboom.log().lines().filter(line -> line.contains("WARN")))
                    .zipSatisfy(
                            List.of(
                                    "Listen on tls://",
                                    "sendCookedData = false",
                                    "Listen on relp://",
                                    "Turn TLS on",
                                    "omrelp"),
                            (line, mend) -> assertThat(line).contains(mend));
            for (int i = 0; i < 100; i++) {
                Wire.deliver("127.0.0.1", logboom.port("in"), TLS_OPENING);
            }
            assertThat(Wire.turnedAway(logboom, "wrong_protocol")).isEqualTo(104);
            assertThat(logboom.log().lines().filter(line -> line.contains("WARN")))
                    .hasSizeLessThan(15);
            assertThat(logboom.stop()).isZero();
            assertThat(logboom.lines("all.log")).isEmpty();
        }
    }

    @Test
    void textThatOnlyBeginsLikeAnotherProtocolIsKept() throws IOException {
        try (Logboom logboom = Logboom.start(folder, Wire.config(TCP.formatted("parse: none")))) {
            Wire.deliver("127.0.0.1", logboom.port("in"), "PROXY");
            Wire.deliver("127.0.0.1", logboom.port("in"), "1 open 2 doors\n");
            hold("127.0.0.1", logboom.port("in"), "--splunk");
            assertThat(logboom.stop()).isZero();
            assertThat(Json.field(logboom.lines("all.log"), "message"))
                    .containsExactlyInAnyOrder("PROXY", "1 open 2 doors", "--splunk");
        }
    }

    @Test
    void handshakesTimeOutButSilentSendersStay() throws IOException {
        try (Logboom logboom =
                Logboom.start(folder, Wire.config(TCP.formatted("proxy_protocol: {from: [127.0.0.2]}") + tlsInput()))) {
            Socket silent = hold("127.0.0.1", logboom.port("in"), "");
            Socket proxied = hold("127.0.0.2", logboom.port("in"), "PROXY UNKNOWN\r\n");
            for (Socket stalled : List.of(
                    hold("127.0.0.2", logboom.port("in"), "PROXY TCP4 1"),
                    hold("127.0.0.1", logboom.port("tls"), ""),
                    hold("127.0.0.1", logboom.port("tls"), TLS_OPENING))) {
                Wire.awaitClose(stalled);
            }
            assertThat(Wire.turnedAway(logboom, "handshake_timeout")).isEqualTo(3);
            Wire.write(silent, "still here\n");
            Wire.write(proxied, "still here\n");
            assertThat(logboom.awaitLines("all.log", 2)).hasSize(2);
        }
    }

    @Test
    void aRateLimitSlowsAllConnectionsOfOneAddressAndLosesNothing() throws IOException {
        try (Logboom logboom = Logboom.start(folder, Wire.config(TCP.formatted("rate_limit: 20KiB/s")))) {
            String line = "x".repeat(1023) + "\n";
            long startNanos = System.nanoTime();
            hold("127.0.0.2", logboom.port("in"), line.repeat(30));
            hold("127.0.0.2", logboom.port("in"), line.repeat(30)).shutdownOutput();
            logboom.awaitLines("all.log", 60);
            // A second's worth passes at once, and the last read is paid for afterwards.
            assertThat(Duration.ofNanos(System.nanoTime() - startNanos)).isGreaterThan(Duration.ofMillis(1800));

            hold("127.0.0.2", logboom.port("in"), "y".repeat(60_000) + "\n");
            Wire.deliver("127.0.0.3", logboom.port("in"), "another address\n");
            assertThat(logboom.stop()).isZero();
            assertThat(Json.field(logboom.lines("all.log"), "message"))
                    .hasSize(62)
                    .containsOnly(line.strip(), "y".repeat(60_000), "another address");
        }
    }

    /** Opens connections from one address, and checks that others get through and that no byte is lost. */
    private void assertNoLockOut(Logboom logboom, int connections, String mend) throws IOException {
        int port = logboom.port("in");
        Socket idlest = hold("127.0.0.3", port, "<14>idlest of ");
        List<String> expected = new ArrayList<>(List.of("idlest of all", "newcomer"));
        for (int i = 0; i < connections; i++) {
            hold("127.0.0.2", port, "<14>greedy-" + i);
            expected.add("greedy-" + i);
        }
        Wire.deliver("127.0.0.4", port, "<14>newcomer\n");
        Wire.write(idlest, "all\n");
        logboom.await(
                "the others' records",
                () -> Json.field(logboom.lines("all.log"), "message").containsAll(expected.subList(0, 2)));
        logboom.awaitLog(mend);
        assertThat(logboom.stop()).isZero();
        assertThat(Json.field(logboom.lines("all.log"), "message")).containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void oneAddressThatHoldsEveryConnectionLocksNobodyOut() throws IOException {
        try (Logboom logboom = Logboom.start(folder, Wire.config(TCP.formatted("max_connections: 20")))) {
            assertNoLockOut(logboom, 200, "max_connections of 20");
        }
    }

    @Test
    void connectionsLeaveDescriptorsForTheOutputs() throws IOException {
        assumeTrue(Programs.canUse("prlimit"));
        try (Logboom logboom =
                Logboom.start(folder, Wire.config(TCP.formatted("")), List.of("prlimit", "--nofile=400"), Map.of())) {
            assertNoLockOut(logboom, 1000, "LimitNOFILE");
        }
    }

    @Test
    void runningOutOfDescriptorsIsSurvived() throws IOException {
        assumeTrue(Programs.canUse("prlimit"));
        try (Logboom logboom = Logboom.start(folder, Wire.config(TCP.formatted("")))) {
            // Lowered behind its back, so that accepting really fails.
            assertThat(Child.run(
                                    folder,
                                    "prlimit",
                                    "--pid",
                                    "" + logboom.pid(),
                                    "--nofile=" + (logboom.openFiles() + 30))
                            .exitCode())
                    .isZero();
            assertNoLockOut(logboom, 80, "Too many open files");
        }
    }

    @Test
    void tenThousandStalledSendersAndAnEndlessLineLoseNothingInBoundedMemory() throws Exception {
        int stalled = 10_000;
        String half = "s".repeat(20_000);
        String config =
                "inputs:\n  " + TCP.formatted("") + "outputs:\n  out: {file: '{source}.log', format: '{message}'}\n";
        try (Logboom logboom = Logboom.start(folder, config, List.of(), Map.of())) {
            int port = logboom.port("in");
            AtomicBoolean enough = new AtomicBoolean();
            Future<Long> endless = Wire.inBackground(() -> sendEndlessLine(port, enough));
            for (int i = 0; i < stalled; i++) {
                hold("127.0.0.2", port, half);
            }
            logboom.await("all connections", () -> logboom.openFiles() > stalled);
            Wire.deliver("127.0.0.4", port, "honest\n");
            assertThat(logboom.awaitLines("127.0.0.4.log", 1)).containsExactly("honest");
            enough.set(true);
            long endlessBytes = endless.get();
            logboom.await("the endless line", () -> Files.size(folder.resolve("127.0.0.3.log")) >= endlessBytes);
            assertThat(logboom.status("VmHWM")).isLessThan(512 * 1024);
            assertThat(logboom.stop()).isZero();
            assertThat(textBytes("127.0.0.2.log")).isEqualTo((long) stalled * half.length());
            assertThat(textBytes("127.0.0.3.log")).isEqualTo(endlessBytes);
        }
    }

    /** Longer than the memory that is allowed, and then slowly, to spare the disk. */
    private static long sendEndlessLine(int port, AtomicBoolean enough) throws IOException, InterruptedException {
        byte[] block = "e".repeat(1 << 16).getBytes(UTF_8);
        long least = 600L << 20;
        long sent = 0;
        try (Socket socket = Wire.connect("127.0.0.3", port)) {
            for (; sent < least || !enough.get(); sent += block.length) {
                socket.getOutputStream().write(block);
                Thread.sleep(sent < least ? 0 : 10);
            }
        }
        return sent;
    }

    private long textBytes(String file) throws IOException {
        try (Stream<String> lines = Files.lines(folder.resolve(file))) {
            return lines.mapToLong(String::length).sum();
        }
    }
}
