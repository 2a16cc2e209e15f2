package io.logboom.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.logboom.service.Numbered;
import io.logboom.testbed.Child;
import io.logboom.testbed.Json;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileOutputIT {
    @TempDir
    Path folder;

    @Test
    void eachHostKeepsItsOrderThoughFewFilesStayOpen() throws IOException {
        String output = "file: 'logs/{host}/{input}.log', format: raw, max_open: 3, mode: '0664'";
        try (Logboom logboom = Logboom.start(folder, Numbered.config("memory: 1MiB", "", output))) {
            Ports.send(logboom.port("in"), Numbered.wire(0, 100_000));
            assertThat(logboom.stop()).isZero();
            for (int host = 0; host < 10; host++) {
                List<String> expected = IntStream.iterate(host, n -> n < 100_000, n -> n + 10)
                        .mapToObj(Numbered::line)
                        .toList();
                Numbered.assertSame(logboom.lines("logs/host" + host + "/in.log"), expected);
            }
            assertThat(Files.getPosixFilePermissions(folder.resolve("logs/host1/in.log")))
                    .isEqualTo(PosixFilePermissions.fromString("rw-rw-r--"));
        }
    }

    @Test
    void inputsFeedTheOutputsThatNameThem() throws IOException {
        try (Logboom logboom = Logboom.start(folder, """
                inputs:
                  a: {listen: "tcp://127.0.0.1:0"}
                  b: {listen: "tcp://127.0.0.1:0", parse: none}
                outputs:
                  both: {file: "-", format: "{input} {message}"}
                  one: {file: b.log, format: raw, from: b}
                """)) {
            Ports.send(logboom.port("a"), "<14>x\n");
            Ports.send(logboom.port("b"), "<14>y\n");
            assertThat(logboom.stop()).isZero();
            assertThat(logboom.out().lines()).containsExactlyInAnyOrder("a x", "b <14>y");
            assertThat(logboom.lines("b.log")).containsExactly("<14>y");
        }
    }

    @Test
    void continuesATornFileOnANewLineAndFollowsARename() throws Exception {
        Files.writeString(folder.resolve("all.log"), "torn");
        try (Logboom logboom = Logboom.start(folder, Numbered.config("file: all.log, format: raw"))) {
            Ports.send(logboom.port("in"), "first\n");
            assertThat(logboom.awaitLines("all.log", 2)).containsExactly("torn", "first");
            Files.move(folder.resolve("all.log"), folder.resolve("all.log.1"));
            Thread.sleep(1000);
            Ports.send(logboom.port("in"), "second\n");
            assertThat(logboom.awaitLines("all.log", 1)).containsExactly("second");
        }
    }

    @Test
    void recordsForAPathThatCannotBeOpenedBecomeDeadLetters() throws IOException {
        Files.createDirectories(folder.resolve("logs/host1"));
        try (Logboom logboom = Logboom.start(folder, Numbered.config("file: 'logs/{host}', format: raw"))) {
            Ports.send(logboom.port("in"), Numbered.wire(0, 20));
            assertThat(logboom.stop()).isZero();
            List<String> letters = logboom.lines("data/dead-letter/dead-letter.jsonl");
            assertThat(Json.field(letters, "value")).containsExactly(Numbered.line(1), Numbered.line(11));
            assertThat(Json.field(letters, "failure")).allMatch(failure -> failure.contains("logs/host1"));
            assertThat(logboom.lines("logs/host2")).hasSize(2);
        }
    }

    @Test
    void aStalledOutputSlowsItsSendersAloneAndLosesNothing() throws Exception {
        assertThat(Child.run(folder, "mkfifo", "pipe").exitCode()).isZero();
        try (Logboom logboom = Logboom.start(folder, """
                memory: 4MiB
                inputs:
                  slow: {listen: "tcp://127.0.0.1:0"}
                  other: {listen: "tcp://127.0.0.1:0"}
                outputs:
                  stalled: {file: pipe, format: raw, from: slow}
                  free: {file: free.log, format: raw, from: other}
                """)) {
            CompletableFuture<Void> sent = Numbered.sendInBackground(logboom.port("slow"), Numbered.wire(0, 600_000));
            assertThatThrownBy(() -> sent.get(1500, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
            Ports.send(logboom.port("other"), "flows\n");
            assertThat(logboom.awaitLines("free.log", 1)).containsExactly("flows");
            try (BufferedReader pipe = Files.newBufferedReader(folder.resolve("pipe"))) {
                Numbered.assertSame(pipe.lines().limit(600_000).toList(), Numbered.lines(0, 600_000));
            }
        }
    }

    @Test
    void aFullDiskPausesAndResumesWithNoTornOrDoubledLine() throws IOException {
        Path disk = Files.createDirectory(folder.resolve("disk"));
        assumeTrue(
                Child.run(folder, "mount", "-t", "tmpfs", "-o", "size=3m", "tmpfs", "disk")
                                .exitCode()
                        == 0,
                "needs root");
        try (Logboom logboom = Logboom.start(folder, Numbered.config("file: disk/all.log, format: raw"))) {
            Files.write(disk.resolve("ballast"), new byte[2_800_000]);
            CompletableFuture<Void> sent = Numbered.sendInBackground(logboom.port("in"), Numbered.wire(0, 25_000));
            logboom.awaitLog("is paused");
            Files.delete(disk.resolve("ballast"));
            logboom.awaitLog("has resumed");
            sent.join();
            assertThat(logboom.stop()).isZero();
            Numbered.assertSame(logboom.lines("disk/all.log"), Numbered.lines(0, 25_000));
            assertThat(logboom.log()).containsOnlyOnce("is paused");
        } finally {
            Child.run(folder, "umount", "disk");
        }
    }
}
