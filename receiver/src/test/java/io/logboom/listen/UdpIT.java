package io.logboom.listen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.testbed.Logboom;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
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
                socket.send(new DatagramPacket(bytes, bytes.length, InetAddress.getLoopbackAddress(), port));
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
