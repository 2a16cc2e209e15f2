package io.logboom.replay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.file.Archives;
import io.logboom.service.Numbered;
import io.logboom.testbed.Checkout;
import io.logboom.testbed.Child;
import io.logboom.testbed.Json;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code spool} and {@code replay} with no broker, mostly on the committed data of format 1. */
class ReplayIT {
    private static final String TO_FILES = """
            admin: 127.0.0.1:0
            inputs:
              in: {listen: 'tcp://127.0.0.1:0'}
            outputs:
              %s: {file: out.log, format: raw}
            """;
    private static final String CAFE = new String("{\"message\":\"café\"}".getBytes(UTF_8), ISO_8859_1);

    @TempDir
    private Path folder;

    private void copyFormat1() throws IOException {
        Path source = Checkout.root().resolve("receiver/src/test/resources/formats/1");
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve("data").resolve(source.relativize(file)));
            }
        }
    }

    private String bytesOf(String file) throws IOException {
        return Files.readString(folder.resolve(file), ISO_8859_1);
    }

    @Test
    void aSpoolOfFormat1IsInspectedAndDumped() throws IOException {
        copyFormat1();
        Files.writeString(folder.resolve(Logboom.CONFIG), TO_FILES.formatted("out"));
        Child inspect = Logboom.command(folder, "spool", "inspect", "--verify", "--config", Logboom.CONFIG);
        assertThat(inspect.exitCode()).isZero();
        assertThat(inspect.out()).startsWith("stream: 5 records waiting, ").endsWith(" in 2 segments\n");

        List<String> lines = Logboom.command(folder, "spool", "dump", "stream", "--config", Logboom.CONFIG)
                .out()
                .lines()
                .toList();
        assertThat(Json.field(lines, "value"))
                .containsExactly("{\"message\":\"café\"}", "two\nlines", "raw \uFFFD", "no key", "last");
        assertThat(Json.field(lines, "value_base64")).containsExactly("", "", "cmF3IP8=", "", "");
        assertThat(Json.field(lines, "key")).containsExactly("web-1", "web-2", "web-5", "", "web-7");
        assertThat(Json.field(lines, "destination")).containsOnly("logs");
        assertThat(Json.field(lines, "received")).startsWith("2027-01-04T10:00:00.125013Z");

        String segment = "data/spool/stream/0000000000000000000.seg";
        Files.writeString(folder.resolve(segment), bytesOf(segment).replace("two", "TWO"), ISO_8859_1);
        Child damaged = Logboom.command(folder, "spool", "dump", "data/spool/stream");
        assertThat(damaged.exitCode()).isOne();
        assertThat(damaged.log()).contains("1 records are damaged at byte");
        assertThat(Json.field(damaged.out().lines().toList(), "key")).containsExactly("web-1", "web-5", "", "web-7");
    }

    @Test
    void aSpoolOfFormat1IsReplayedAndRemoved() throws IOException {
        copyFormat1();
        try (Logboom logboom = Logboom.start(folder, TO_FILES.formatted("out"))) {
            Child misspelt = logboom.ask("replay", "--spool", "../spool/stream", "--output", "out");
            assertThat(misspelt.exitCode()).isEqualTo(2);
            assertThat(misspelt.log()).contains("Use one of: stream");

            assertThat(logboom.ask("replay", "--spool", "stream", "--output", "out")
                            .out())
                    .isEqualTo("Replayed 5 records to out.\n");
            assertThat(bytesOf("out.log")).isEqualTo(CAFE + "\ntwo#012lines\nraw \u00FF\nno key\nlast\n");
            assertThat(folder.resolve("data/spool/stream")).doesNotExist();
        }
    }

    @Test
    void deadLettersOfFormat1AreReplayedOnceAndTheOthersKept() throws IOException {
        copyFormat1();
        List<String> letters = Files.readAllLines(folder.resolve("data/dead-letter/dead-letter.jsonl"));
        try (Logboom logboom = Logboom.start(folder, TO_FILES.formatted("stream"))) {
            assertThat(logboom.ask("replay").out().lines())
                    .containsExactly(
                            "Replayed 2 records to stream.",
                            "Kept 1 dead letters of gone: no output of that name can take them now.",
                            "Kept 1 other dead letters.");
            assertThat(logboom.ask("replay").out()).startsWith("Nothing to replay.");
            assertThat(logboom.stop()).isZero();
        }
        assertThat(bytesOf("out.log")).isEqualTo(CAFE + "\nraw \u00FF\n");
        List<String> kept = new ArrayList<>();
        for (String name : folder.resolve("data/dead-letter").toFile().list()) {
            try (InputStream in =
                    Archives.open(folder.resolve("data/dead-letter").resolve(name))) {
                kept.addAll(new String(in.readAllBytes(), UTF_8).lines().toList());
            }
        }
        assertThat(kept).isEqualTo(letters.subList(2, 4));
    }

    @Test
    void aReloadLeavesNoSpoolBehindAndARestartKeepsItForReplay() throws IOException {
        String toKafka = Numbered.config(
                "admin: 127.0.0.1:0",
                "",
                "format: raw, kafka: {bootstrap: '127.0.0.1:%d', topic: t}".formatted(Ports.free()));
        try (Logboom logboom = Logboom.start(folder, toKafka)) {
            Ports.send(logboom.port("in"), Numbered.wire(0, 60_000));
            logboom.awaitLog("no Kafka broker answers");
            assertThat(logboom.ask("replay", "--spool", "out", "--output", "out")
                            .log())
                    .contains("still has its output");
            Files.writeString(folder.resolve(Logboom.CONFIG), TO_FILES.formatted("new"));
            logboom.signal("HUP");
            logboom.awaitLog("records in its spool, which this config would leave behind");
            assertThat(logboom.stop()).isZero();
            assertThat(logboom.log()).contains("keeps 60000 records in its spool");
        }
        Map<String, String> listClasses = Map.of("LOGBOOM_JAVA_OPTS", "-Xlog:class+load:file=classes.txt");
        try (Logboom logboom = Logboom.start(folder, TO_FILES.formatted("new"), List.of(), listClasses)) {
            assertThat(logboom.ask("replay", "--spool", "out", "--output", "new")
                            .exitCode())
                    .isZero();
            Numbered.assertSame(logboom.lines("out.log"), Numbered.lines(0, 60_000));
            assertThat(logboom.lines("classes.txt"))
                    .as("a setup with files alone loads nothing of Kafka's")
                    .anyMatch(line -> line.contains("io.logboom.file.FileSink"))
                    .noneMatch(line -> line.contains("org.apache.kafka"));
        }
    }
}
