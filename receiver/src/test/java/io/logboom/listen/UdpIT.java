package io.logboom.listen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.logboom.testbed.Child;
import io.logboom.testbed.Json;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UdpIT {
    private static final String INPUT = "in: {listen: 'udp://127.0.0.1:0', %s}";

    @TempDir
    Path folder;

    private static void send(String from, int port, List<String> datagrams) throws IOException {
        try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getByName(from))) {
            for (String datagram : datagrams) {
                byte[] bytes = datagram.getBytes(UTF_8);
                socket.send(new DatagramPacket(
                        bytes, bytes.length, InetAddress.getByName(from.equals("::1") ? from : "127.0.0.1"), port));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "[::]"})
    void aDatagramIsOneWholeRecordOfItsSender(String address) throws IOException {
        try (Logboom logboom =
                Logboom.start(folder, Wire.config(INPUT.formatted("").replace("127.0.0.1", address)))) {
            String largest = "x".repeat(65_507 - "<14>".length());
            // While it stands still they queue up, and are then read in one call.
            logboom.signal("STOP");
            send("127.0.0.2", logboom.port("in"), List.of("<14>two\nlines\n", "", "<14>" + largest));
            send("127.0.0.3", logboom.port("in"), List.of("<14>ends in zero\0", "5 is no count"));
            send("127.0.0.2", logboom.port("in"), List.of("<14>again"));
            logboom.signal("TERM");
            logboom.signal("CONT");
            assertThat(logboom.exitCode()).isZero();
            assertThat(Wire.fields(logboom.lines("all.log"), "source", "message"))
                    .containsExactly(
                            "127.0.0.2 two\nlines",
                            "127.0.0.2 " + largest,
                            "127.0.0.3 ends in zero",
                            "127.0.0.3 5 is no count",
                            "127.0.0.2 again");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "[::]"})
    void eachOfManySendersKeepsItsAddress(String address) throws IOException {
        try (Logboom logboom =
                Logboom.start(folder, Wire.config(INPUT.formatted("").replace("127.0.0.1", address)))) {
            int port = logboom.port("in");
            List<String> expected = new ArrayList<>();
            // More than are remembered, in bursts that the kernel has room for.
            while (expected.size() < 6000) {
                String from = "127.1.%d.%d".formatted(expected.size() / 200, 1 + expected.size() % 200);
                send(from, port, List.of("<14>" + from));
                expected.add(from + " " + from);
                if (expected.size() % 150 == 0) {
                    logboom.awaitLines("all.log", expected.size());
                }
            }
            if (address.equals("[::]")) {
                send("::1", port, Collections.nCopies(100, "<14>six"));
                expected.addAll(Collections.nCopies(100, "::1 six"));
            }
            assertThat(Wire.fields(logboom.awaitLines("all.log", expected.size()), "source", "message"))
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    @Test
    void withNoConfigItListensOnUdpToo() throws IOException {
        assumeTrue(!Ports.isListening(5514), "needs the default port");
        try (Child trial = new Child(folder, Logboom.commandLine("run"), Map.of())) {
            trial.awaitLog("INFO Ready");
            send("127.0.0.1", 5514, List.of("<14>hello"));
            assertThat(trial.stop()).isZero();
            assertThat(Json.field(Files.readAllLines(folder.resolve("logs/127.0.0.1.log")), "message"))
                    .containsExactly("hello");
        }
    }

    @Test
    void everyDatagramIsWrittenOrCountedAsDroppedByTheKernel() throws IOException {
        try (Logboom logboom = Logboom.start(folder, Wire.config(INPUT.formatted("")))) {
            int sent = 5000;
            logboom.signal("STOP");
            send("127.0.0.1", logboom.port("in"), Collections.nCopies(sent, "x".repeat(8000)));
            logboom.signal("CONT");
            logboom.awaitLog("net.core.rmem_max");
            logboom.await(
                    "the counts to add up",
                    () -> logboom.lines("all.log").size() + Wire.turnedAway(logboom, "kernel_drop") == sent);
            assertThat(logboom.lines("all.log")).hasSizeBetween(1, sent - 1);
        }
    }

    @Test
    void guardsDropAndCountByAddress() throws IOException {
        try (Logboom logboom =
                Logboom.start(folder, Wire.config(INPUT.formatted("allow: [127.0.0.2/31], rate_limit: 100 B/s")))) {
            send("127.0.0.4", logboom.port("in"), List.of("stranger"));
            send("127.0.0.2", logboom.port("in"), Collections.nCopies(10, "x".repeat(5000)));
            send("127.0.0.3", logboom.port("in"), List.of("modest"));
            assertThat(Wire.fields(logboom.awaitLines("all.log", 2), "source"))
                    .containsExactly("127.0.0.2", "127.0.0.3");
            assertThat(Wire.turnedAway(logboom, "not_allowed")).isEqualTo(1);
            assertThat(Wire.turnedAway(logboom, "rate_limit")).isEqualTo(9);
        }
    }
}
