package io.logboom.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.logboom.service.Numbered;
import io.logboom.testbed.Child;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import io.logboom.testbed.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** strace delivers SIGKILL as logboom enters a chosen system call, so each step is hit for certain. */
class InterruptedRotationIT {
    private static final int KILLED = 128 + 9;
    private static final int RECORDS = 100_000;
    private static final String ROTATED = "all.log.20200101T000000.000Z";
    private static final String CONFIG =
            Numbered.config("file: logs/all.log, format: raw, rotate: {size: 1MB, compress: zstd}");

    @TempDir
    Path folder;

    private Path logs;

    @BeforeEach
    void makeFolder() throws IOException {
        assumeTrue(Programs.canUse("strace"));
        logs = Files.createDirectory(folder.toRealPath().resolve("logs"));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({"before the rename, /^rename", "as the next file is made, /chmod"})
    void aKillInMidRotationLosesNothingThatWasWritten(String moment, String call) throws IOException {
        Files.write(logs.resolve("all.log"), Numbered.wire(0, RECORDS));
        try (Logboom doomed = Logboom.start(folder, CONFIG, killerAt(call, "all.log", 1), Map.of())) {
            Ports.send(doomed.port("in"), "finds the file full, and is never written\n");
            assertThat(doomed.exitCode()).as(moment).isEqualTo(KILLED);
        }
        assertThatARestartMendsIt();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "with the copy half written, write, .zst.part, 2",
        "before the copy is renamed, /^rename, .zst.part, 1",
        "before the original is deleted, /^unlink, '', 1"
    })
    void aKillInMidCompressionLosesNothing(String moment, String call, String ending, int nth) throws IOException {
        Files.write(logs.resolve(ROTATED), Numbered.wire(0, RECORDS));
        Logboom.writeConfig(folder, CONFIG);
        List<String> command = new ArrayList<>(killerAt(call, ROTATED + ending, nth));
        command.addAll(Logboom.commandLine("run", "--config", Logboom.CONFIG));
        try (Child doomed = new Child(folder, command, Map.of())) {
            assertThat(doomed.exitCode()).as(moment).isEqualTo(KILLED);
        }
        assertThat(Stored.names(logs)).as("the original and its copy").hasSize(2);
        assertThatARestartMendsIt();
    }

    /** With -D, logboom is the process that was started, and strace ends with it. */
    private List<String> killerAt(String call, String file, int nth) {
        return List.of(
                Programs.path("strace"),
                "-Dfqq",
                "--output=strace.log",
                "--trace-path=" + logs.resolve(file),
                "--trace=" + call,
                "--inject=%s:signal=KILL:when=%d".formatted(call, nth));
    }

    private void assertThatARestartMendsIt() throws IOException {
        try (Logboom logboom = Logboom.start(folder, CONFIG)) {
            Ports.send(logboom.port("in"), Numbered.wire(RECORDS, RECORDS + 1));
            logboom.await(
                    "one compressed file and the live one",
                    () -> String.join(" ", Stored.names(logs)).matches("all\\.log\\.\\S+\\.zst all\\.log"));
            assertThat(logboom.stop()).isZero();
            Numbered.assertSame(Stored.lines(logs), Numbered.lines(0, RECORDS + 1));
        }
    }
}
