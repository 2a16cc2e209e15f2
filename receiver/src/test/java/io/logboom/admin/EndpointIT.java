package io.logboom.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import io.logboom.testbed.Admin;
import io.logboom.testbed.Child;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.DatagramChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class EndpointIT {
    private static final String PIPELINE = """
            inputs:
              in: {listen: "tcp://127.0.0.1:0", max_record: 2KiB}
            outputs:
              out: {file: out.log}
            """;

    @TempDir
    Path folder;

    @Test
    void countsRecordsAndNeverShowsThem() throws IOException {
        try (Logboom logboom = Logboom.start(folder, PIPELINE)) {
            assertThat(logboom.log()).containsSubsequence("Admin endpoint is listening on http://127.0.0.1:", "Ready");
            String sent = "<14>1 - web-1 app - - - private words\n".repeat(100) + "<14>" + "y".repeat(3000) + "\n";
            Ports.send(logboom.port("in"), sent);
            logboom.await(
                    "delivery",
                    () -> Admin.status(logboom).at("/outputs/0/delivered").asLong() == 102);

            assertThat(Admin.metrics(logboom))
                    .containsEntry("logboom_records_received_total{input=\"in\"}", 102.0)
                    .containsEntry("logboom_received_bytes_total{input=\"in\"}", (double) sent.length())
                    .containsEntry("logboom_records_failed_total{failure=\"too_long\",input=\"in\"}", 2.0)
                    .containsEntry("logboom_records_taken_total{output=\"out\"}", 102.0)
                    .containsEntry("logboom_records_delivered_total{output=\"out\"}", 102.0)
                    .containsEntry("logboom_records_in_flight{output=\"out\"}", 0.0)
                    .containsEntry("logboom_ready", 1.0);
            JsonNode sender = Admin.status(logboom).at("/senders/busiest/0");
            assertThat(Stream.of("/address", "/hosts/0", "/records", "/failed")
                            .map(at -> sender.at(at).asString()))
                    .containsExactly("127.0.0.1", "web-1", "102", "2");
            assertThat(Admin.get(logboom, "/metrics").body()).doesNotContain("private", "web-1");
            assertThat(Admin.get(logboom, "/status.json").body()).doesNotContain("private");
        }
    }

    @Test
    void refusesWhatItShould() throws IOException {
        try (Logboom logboom = Logboom.start(folder, PIPELINE)) {
            int port = logboom.adminPort();
            Map<String, Integer> codes = Map.of(
                    "GET /status.json HTTP/1.1\r\nHost: rebound.example:" + port,
                    403,
                    "GET /metrics HTTP/1.1\r\nHost: 127.0.0.1.example",
                    403,
                    "GET /healthz HTTP/1.1\r\nHost: balancer.example",
                    200,
                    "GET / HTTP/1.1\r\nHost: LOCALHOST:8080",
                    200,
                    "GET / HTTP/1.1\r\nHost: [::1]:8080",
                    200,
                    "HEAD /metrics HTTP/1.0",
                    200,
                    "GET /../admin/Exchange.class HTTP/1.0",
                    404,
                    "GET /status.json?find=%zz HTTP/1.0",
                    400,
                    "POST /metrics HTTP/1.0",
                    405,
                    "<14>syslog sent to the wrong port",
                    400);
            for (Map.Entry<String, Integer> request : codes.entrySet()) {
                assertThat(Admin.exchange(port, request.getKey() + "\r\n\r\n").code())
                        .as(request.getKey())
                        .isEqualTo(request.getValue());
            }
            assertThat(Admin.get(logboom, "/").head())
                    .contains("content-security-policy: default-src 'none'")
                    .doesNotContain("unsafe");

            List<Socket> idle = new ArrayList<>();
            while (idle.size() < 300) {
                idle.add(Ports.connect(port));
            }
            assertThat(Admin.get(logboom, "/healthz").code()).isEqualTo(200);
            assertThat(idle.getFirst().getInputStream().read()).isEqualTo(-1);
            for (Socket socket : idle) {
                socket.close();
            }
        }
    }

    @Test
    void isAliveButNotReadyWhileBlockedOrStopping() throws IOException {
        try (Logboom logboom = SmallDisk.start(folder, PIPELINE)) {
            assertThat(Admin.get(logboom, "/readyz").code()).isEqualTo(200);
            SmallDisk.fill(logboom);
            assertThat(Admin.get(logboom, "/readyz").body()).isEqualTo("output out is blocked\n");
            assertThat(Admin.get(logboom, "/healthz").code()).isEqualTo(200);
            assertThat(Admin.metrics(logboom)).containsEntry("logboom_output_blocked{output=\"out\"}", 1.0);
            assertThat(Admin.status(logboom).at("/outputs/0/in_flight").asLong())
                    .isPositive();
            assertThat(logboom.ask("status").out())
                    .contains("Not ready", "Output out is blocked", "LAST ERROR OF", "File too large");

            logboom.signal("TERM");
            logboom.await("stopping", () -> Admin.get(logboom, "/readyz").body().equals("stopping\n"));
            SmallDisk.free(folder, logboom);
            assertThat(logboom.exitCode()).isZero();
        }
    }

    @Test
    void theCountersBalanceWhenDatagramsAreDropped() throws IOException {
        String config = PIPELINE.replace("inputs:\n", "inputs:\n  udp: {listen: \"udp://127.0.0.1:0\"}\n");
        String dropped = "logboom_records_dropped_total{output=\"out\",reason=\"output_full\"}";
        try (Logboom logboom = SmallDisk.start(folder, config);
                DatagramChannel sender = DatagramChannel.open()) {
            SmallDisk.fill(logboom);
            InetSocketAddress udp = new InetSocketAddress(InetAddress.getLoopbackAddress(), logboom.port("udp"));
            logboom.await("a drop", () -> {
                sender.send(UTF_8.encode("<14>" + "z".repeat(60_000)), udp);
                return Admin.metrics(logboom).getOrDefault(dropped, 0.0) > 0;
            });
            SmallDisk.free(folder, logboom);
            logboom.await("the books to close", () -> {
                JsonNode status = Admin.status(logboom);
                long received = status.at("/inputs/0/received").asLong()
                        + status.at("/inputs/1/received").asLong();
                long written = logboom.lines("out.log").size();
                JsonNode output = status.at("/outputs/0");
                return output.path("taken").asLong() == received
                        && output.path("delivered").asLong() == written
                        && output.at("/dropped/output_full").asLong() == received - written;
            });
            logboom.await(
                    "the warning",
                    () -> Admin.status(logboom)
                            .at("/troubles/0/text")
                            .asString("")
                            .startsWith("Records dropped"));
        }
    }

    @Test
    void followsAReloadOrStaysWhereItIs() throws IOException {
        try (Logboom logboom = Logboom.start(folder, PIPELINE);
                ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            int first = logboom.adminPort();
            int second = Ports.free();
            String busy = "127.0.0.1:" + taken.getLocalPort();
            for (String bad : List.of(
                    "admin: " + busy + "\n" + PIPELINE.replace("out.log", "other.log"),
                    "admin: 127.0.0.1:" + second + "\n" + PIPELINE.replace("127.0.0.1:0", busy))) {
                Files.writeString(folder.resolve(Logboom.CONFIG), bad);
                Child refused = logboom.ask("reload");
                assertThat(refused.exitCode()).isEqualTo(1);
                assertThat(refused.log()).contains(busy);
                assertThat(Admin.metrics(logboom)).containsEntry("logboom_last_reload_failed", 1.0);
            }
            Ports.send(logboom.port("in"), "still here\n");
            logboom.awaitLines("out.log", 1);

            Files.writeString(folder.resolve(Logboom.CONFIG), "admin: 127.0.0.1:" + second + "\n" + PIPELINE);
            assertThat(logboom.ask("reload").out()).isEqualTo("Reloaded.\n");
            assertThat(logboom.adminPort()).isEqualTo(second).isNotEqualTo(first);
            assertThat(Admin.metrics(logboom)).containsEntry("logboom_last_reload_failed", 0.0);
            new ServerSocket(first, 1, InetAddress.getLoopbackAddress()).close();
        }
    }

    @Test
    void aTakenAddressIsFatalOnlyIfTheConfigNamesIt() throws IOException {
        try (ServerSocket _ = new ServerSocket(9514, 1, InetAddress.getLoopbackAddress())) {
            Files.writeString(folder.resolve("named.yaml"), "admin: 127.0.0.1:9514\n" + PIPELINE);
            Child named = Logboom.command(folder, "run", "--config", "named.yaml");
            assertThat(named.exitCode()).isEqualTo(1);
            assertThat(named.log().lines())
                    .singleElement()
                    .asString()
                    .contains("admin endpoint cannot listen on 127.0.0.1:9514", "in use");

            Files.writeString(folder.resolve("default.yaml"), PIPELINE);
            try (Child second = new Child(folder, Logboom.commandLine("run", "--config", "default.yaml"), Map.of())) {
                second.awaitLog("INFO Ready");
                assertThat(second.log())
                        .contains("WARN Running without metrics", "Another logboom", "admin: 127.0.0.1:9515");
                assertThat(Logboom.command(folder, "status", "--config", "default.yaml")
                                .out())
                        .contains(": Healthy");
            }
        } catch (BindException e) {
            abort("another program has the default admin port");
        }
    }
}
