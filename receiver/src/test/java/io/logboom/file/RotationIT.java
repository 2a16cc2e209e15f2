package io.logboom.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.service.Numbered;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RotationIT {
    @TempDir
    Path folder;

    private List<Path> files() throws IOException {
        return Stored.files(folder.resolve("logs"));
    }

    private List<String> names() throws IOException {
        return Stored.names(folder.resolve("logs"));
    }

    private List<String> allLines() throws IOException {
        return Stored.lines(folder.resolve("logs"));
    }

    private void awaitCompressed(Logboom logboom, String ending) {
        logboom.await(
                "compression",
                () -> names().stream().allMatch(name -> name.equals("all.log") || name.endsWith(ending)));
    }

    @ParameterizedTest
    @CsvSource({"zstd, .zst", "gzip, .gz"})
    void rotatesAtLineBordersWithinTheSize(String compression, String ending) throws IOException {
        String output = "file: logs/all.log, format: raw, rotate: {size: 100KB, compress: %s}".formatted(compression);
        try (Logboom logboom = Logboom.start(folder, Numbered.config(output))) {
            Ports.send(logboom.port("in"), Numbered.wire(0, 20_000));
            logboom.await("the last record", () -> logboom.lines("logs/all.log").contains(Numbered.line(19_999)));
            awaitCompressed(logboom, ending);
            Numbered.assertSame(allLines(), Numbered.lines(0, 20_000));
            for (Path file : files().subList(0, files().size() - 1)) {
                try (InputStream in = Archives.open(file)) {
                    assertThat(in.readAllBytes().length).isBetween(99_900, 100_000);
                }
            }
        }
    }

    @Test
    void repeatedKillsLoseNothingThatWasWritten() throws IOException {
        String config = Numbered.config("file: logs/all.log, format: raw, rotate: {size: 2MB, compress: gzip}");
        int written = 0;
        for (int round = 0; round < 4; round++) {
            try (Logboom logboom = Logboom.start(folder, config)) {
                Ports.send(logboom.port("in"), Numbered.wire(written, written + 100_000));
                written += 100_000;
                String last = Numbered.line(written - 1);
                logboom.await(
                        "the last record", () -> logboom.lines("logs/all.log").contains(last));
            }
        }
        try (Logboom logboom = Logboom.start(folder, config)) {
            awaitCompressed(logboom, ".gz");
            Numbered.assertSame(allLines(), Numbered.lines(0, written));
        }
    }

    @Test
    void aQuietFileIsRotatedWhenItsPeriodEnds() throws IOException {
        try (Logboom logboom =
                Logboom.start(folder, Numbered.config("file: 'logs/{host}.log', format: raw, rotate: {every: 1s}"))) {
            Ports.send(logboom.port("in"), Numbered.wire(0, 1));
            logboom.await(
                    "rotation", () -> names().size() == 1 && names().getFirst().startsWith("host0.log.2"));
            assertThat(allLines()).containsExactly(Numbered.line(0));
        }
    }

    @Test
    void retentionDeletesOnlyItsOwnClosedFilesOldestFirst() throws IOException {
        Path logs = Files.createDirectories(folder.resolve("logs/a")).getParent();
        Files.createDirectories(logs.resolve("gone"));
        Path elsewhere = Files.writeString(folder.resolve("elsewhere"), "x");
        Files.createSymbolicLink(logs.resolve("a/2019-01-01.log"), elsewhere);
        Map<String, Integer> ageInDays = Map.of(
                "a/notes.txt",
                90,
                "gone/2020-01-01.log",
                60,
                "a/2020-01-02.log.20200102T000000.000Z.zst",
                3,
                "a/2020-01-03.log",
                2,
                "a/2020-01-04.log",
                1);
        for (Map.Entry<String, Integer> file : ageInDays.entrySet()) {
            Files.write(logs.resolve(file.getKey()), new byte[400]);
            Files.setLastModifiedTime(
                    logs.resolve(file.getKey()), FileTime.from(Instant.now().minus(Duration.ofDays(file.getValue()))));
        }
        try (Logboom logboom = Logboom.start(
                folder, Numbered.config("file: 'logs/{host}/{date}.log', retain: {age: 30d, size: 1000}"))) {
            logboom.await("retention", () -> names().size() == 4);
            assertThat(names())
                    .containsExactly("a/2019-01-01.log", "a/2020-01-03.log", "a/2020-01-04.log", "a/notes.txt");
            assertThat(logs.resolve("gone")).doesNotExist();
        }
    }

    @Test
    void anotherProgramsFileIsLeftAloneThoughItsNameFits() throws IOException {
        Path foreign =
                Files.writeString(Files.createDirectory(folder.resolve("logs")).resolve("dpkg.log"), "theirs\n");
        Path ours = Files.writeString(folder.resolve("logs/web.log.20200101T000000.000Z"), "ours\n");
        Files.setLastModifiedTime(foreign, FileTime.fromMillis(0));
        Files.setLastModifiedTime(ours, FileTime.fromMillis(1000));
        try (Logboom logboom = Logboom.start(
                folder, Numbered.config("file: 'logs/{host}.log', rotate: {every: 1d}, retain: {age: 1d}"))) {
            logboom.await("retention", () -> !Files.exists(ours));
            assertThat(names()).containsExactly("dpkg.log");
        }
    }
}
