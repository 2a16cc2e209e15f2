package io.logboom.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.testbed.Child;
import io.logboom.testbed.Json;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LifecycleIT {
    @TempDir
    Path folder;

    @Test
    void aMillionRecordsAndSigtermAtOnceAreAllOnDiskInOrder() throws IOException {
        List<String> lines = Numbered.lines(0, 1_000_000);
        byte[] wire = String.join("\n", lines).getBytes(UTF_8);
        try (Logboom logboom = Logboom.start(folder, Numbered.config("file: all.log, format: raw"));
                Socket socket = Ports.connect(logboom.port("in"))) {
            socket.getOutputStream().write(wire);
            assertThat(logboom.stop()).isZero();
            Numbered.assertSame(logboom.lines("all.log"), lines);
        }
    }

    @Test
    void aStopTakesTheConnectionsThatWereNotYetAccepted() throws IOException {
        try (Logboom logboom = Logboom.start(folder, Numbered.config("file: all.log, format: raw"))) {
            logboom.signal("STOP");
            for (int i = 0; i < 500; i++) {
                Ports.send(logboom.port("in"), Numbered.wire(i, i + 1));
            }
            logboom.signal("TERM");
            logboom.signal("CONT");
            assertThat(logboom.exitCode()).isZero();
            assertThat(logboom.lines("all.log")).containsExactlyInAnyOrderElementsOf(Numbered.lines(0, 500));
        }
    }

    private void assertRefused(String config, int exitCode, String words) throws IOException {
        Files.writeString(folder.resolve("other.yaml"), config);
        Child refused = Logboom.command(folder, "run", "--config", "other.yaml");
        assertThat(refused.exitCode()).isEqualTo(exitCode);
        assertThat(refused.log().lines()).singleElement().asString().contains(words);
    }

    @Test
    void whatCannotStartSaysWhyInOneLine() throws IOException {
        try (Logboom first = Logboom.start(folder, Numbered.config("file: all.log"))) {
            assertRefused(Numbered.config("file: all.log"), 1, "in use by another logboom");
            String other = Numbered.config("data_dir: other", "", "file: other.log");
            assertRefused(
                    other.replace("tcp://127.0.0.1:0", "tcp://127.0.0.1:" + first.port("in")), 1, "already in use");
            assertRefused(other.replace("other.log", "/proc/sys/other.log"), 1, "cannot write to /proc/sys");
            assertRefused(other.replace("other.log", "logboom.yaml/other.log"), 1, "is not a folder");
            assertRefused(
                    other.replace("data_dir", "datadir"),
                    2,
                    "other.yaml:1: datadir: unknown key. Did you mean \"data_dir\"?");
        }
    }

    @Test
    void previewReadsStandardInputAndLeavesNoFile() throws IOException {
        Files.writeString(
                folder.resolve("c.yaml"), Numbered.config("file: 'logs/{host}', format: '{host}: {message}'"));
        Child preview = Child.run(
                folder,
                "<14>Mar 18 08:15:42 h a: x".getBytes(UTF_8),
                Logboom.commandLine("preview", "--config", "c.yaml", "--output", "out"));
        assertThat(preview.out()).isEqualTo("h: x\n");
        assertThat(folder.toFile().list()).containsOnly("c.yaml", ".processes");
        assertThat(Logboom.command(folder, "--version").out()).matches("logboom \\d+\\.\\d+\\.\\d+\n");
    }

    @Test
    void stalledSendersAreLetGoLargestFirstAndLoseNothing() throws IOException {
        List<Socket> stalled = new ArrayList<>();
        try (Logboom logboom = Logboom.start(folder, Numbered.config("memory: 2MiB", "", "file: all.log"));
                Socket small = Ports.connect(logboom.port("in"))) {
            small.getOutputStream().write("<14>small ".getBytes(UTF_8));
            for (int i = 0; i < 20; i++) {
                stalled.add(Ports.connect(logboom.port("in")));
                stalled.getLast()
                        .getOutputStream()
                        .write(("<14>1 - big a - - - " + "x".repeat(100_000)).getBytes(UTF_8));
            }
            assertThat(Json.field(logboom.awaitLines("all.log", 10), "failure")).containsOnly("unfinished");
            small.getOutputStream().write("and whole\n".getBytes(UTF_8));
            assertThat(logboom.stop()).isZero();
            Map<String, String> textByHost = Json.parseAll(logboom.lines("all.log")).stream()
                    .collect(Collectors.toMap(
                            record -> record.get("host").asString(),
                            record -> record.get("message").asString(),
                            String::concat));
            assertThat(textByHost).isEqualTo(Map.of("127.0.0.1", "small and whole", "big", "x".repeat(2_000_000)));
            assertThat(Json.field(logboom.lines("all.log"), "message")).contains("small and whole");
        } finally {
            for (Socket socket : stalled) {
                socket.close();
            }
        }
    }
}
