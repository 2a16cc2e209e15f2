package io.logboom.packing;

import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.testbed.Child;
import io.logboom.testbed.Disk;
import io.logboom.testbed.Json;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class PacketFilesIT {
    private static final String DEAD_LETTERS = "data/dead-letter/dead-letter.jsonl";

    @TempDir
    Path folder;

    private static String config(String output) {
        return """
                inputs:
                  in: {listen: "tcp://127.0.0.1:0"}
                outputs:
                  out: {key: "{host}", %s}
                """.formatted(output);
    }

    private static String line(String host, int second, String message) {
        return "<14>1 2026-03-03T10:00:%02dZ %s app - - - %s\n".formatted(second, host, message);
    }

    private static List<String> messages(List<String> packets) {
        return Json.parseAll(packets).stream()
                .map(packet -> packet.get("data")
                        .valueStream()
                        .map(record -> record.get("message").asString())
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    @Test
    void completeBySizeTimeoutAndStopAndNothingComesTwice() throws IOException {
        try (Logboom logboom = Logboom.start(folder, config("file: p.jsonl, packets: {size: 2, timeout: 1h}"))) {
            Ports.send(logboom.port("in"), line("a", 2, "a2") + line("b", 1, "b1") + line("a", 1, "a1"));
            assertThat(messages(logboom.awaitLines("p.jsonl", 1))).containsExactly("a1 a2");
            assertThat(logboom.stop()).isZero();
            assertThat(messages(logboom.lines("p.jsonl"))).containsExactly("a1 a2", "b1");
        }
        try (Logboom logboom = Logboom.start(folder, config("file: p.jsonl, packets: {timeout: 200ms}"))) {
            Ports.send(logboom.port("in"), line("c", 1, "c1"));
            assertThat(messages(logboom.awaitLines("p.jsonl", 3))).containsExactly("a1 a2", "b1", "c1");
        }
    }

    @Test
    void aBacklogIsTimedByWhenItWasReceived() throws Exception {
        try (Logboom logboom = Logboom.start(folder, config("file: p.jsonl, packets: {timeout: 1h}"))) {
            sendToSpool(logboom, line("a", 1, "one") + line("a", 2, "two"), "two");
            Thread.sleep(1100);
            sendToSpool(logboom, line("a", 3, "three"), "three");
            logboom.kill();
        }
        try (Logboom logboom = Logboom.start(folder, config("file: p.jsonl, packets: {timeout: 1s}"))) {
            assertThat(messages(logboom.awaitLines("p.jsonl", 2))).containsExactly("one two", "three");
        }
    }

    private void sendToSpool(Logboom logboom, String lines, String last) throws IOException {
        Ports.send(logboom.port("in"), lines);
        logboom.await(
                last + " in the spool",
                () -> Disk.textBelow(folder.resolve("data")).contains('"' + last + '"'));
    }

    @Test
    void anOpenPacketDoesNotLetASmallSpoolFill() throws IOException {
        String output = "file: p.jsonl, spool: {max_size: 2MiB}, packets: {size: 100, timeout: 1h}";
        try (Logboom logboom = Logboom.start(folder, config(output))) {
            String busy = IntStream.range(0, 20_000)
                    .mapToObj(i -> line("busy", 0, "" + i))
                    .collect(Collectors.joining());
            Ports.send(logboom.port("in"), line("rare", 0, "rare") + busy);
            assertThat(messages(logboom.awaitLines("p.jsonl", 201)))
                    .hasSize(201)
                    .contains("rare");
        }
    }

    @Test
    void recordsOfARefusedPacketAreDeadLettersAndAReplayPacksThemAgain() throws IOException {
        Path obstacle = Files.createDirectories(folder.resolve("logs/a.jsonl"));
        String output = "file: 'logs/{host}.jsonl', packets: {size: 2, timeout: 1h, max_bytes: 1KiB}";
        try (Logboom logboom = Logboom.start(folder, config(output))) {
            Ports.send(logboom.port("in"), line("a", 2, "a2") + line("a", 1, "a1") + line("b", 1, "x".repeat(1024)));
            assertThat(Json.field(logboom.awaitLines(DEAD_LETTERS, 3), "failure"))
                    .satisfiesOnlyOnce(failure -> assertThat(failure).contains("Raise packets.max_bytes"))
                    .filteredOn(failure -> failure.contains("cannot open"))
                    .hasSize(2);

            Files.delete(obstacle);
            Logboom.writeConfig(folder, config(output.replace("1h", "200ms").replace("1KiB", "2KiB")));
            assertThat(logboom.ask("reload").exitCode()).isZero();
            assertThat(logboom.ask("replay").exitCode()).isZero();
            assertThat(messages(logboom.awaitLines("logs/b.jsonl", 1))).containsExactly("x".repeat(1024));
            assertThat(messages(logboom.awaitLines("logs/a.jsonl", 1))).containsExactly("a1 a2");
            JsonNode packet = Json.parse(logboom.lines("logs/a.jsonl").getFirst());
            assertThat(packet.get("begin_timestamp").asString()).isEqualTo("2026-03-03T10:00:01.000000Z");
        }
    }

    @Test
    void packetsWaitInTheSpoolWhileTheirDiskIsFull() throws IOException {
        int limit = 1 << 20;
        Files.writeString(folder.resolve("p.jsonl"), "x".repeat(limit - 100) + "\n");
        List<String> limited = List.of("prlimit", "--fsize=" + limit + ":");
        try (Logboom logboom = Logboom.start(folder, config("file: p.jsonl, packets: {size: 1}"), limited, Map.of())) {
            Ports.send(logboom.port("in"), line("a", 1, "one") + line("a", 2, "two"));
            logboom.awaitLog("cannot deliver: cannot write");
            Child.run(folder, "prlimit", "--pid", "" + logboom.pid(), "--fsize=unlimited:");
            logboom.awaitLog("is delivering again");
            List<String> lines = logboom.awaitLines("p.jsonl", 3);
            assertThat(messages(lines.subList(1, lines.size()))).containsExactly("one", "two");
        }
    }
}
