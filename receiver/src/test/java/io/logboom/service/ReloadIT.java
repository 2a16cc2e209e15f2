package io.logboom.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.file.Stored;
import io.logboom.testbed.Child;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReloadIT {
    @TempDir
    Path folder;

    private void reload(Logboom logboom, String config) throws IOException {
        Logboom.writeConfig(folder, config);
        Child reload = logboom.ask("reload");
        assertThat(reload.exitCode()).as(reload.log()).isZero();
    }

    @Test
    void aBadConfigFailsTheCommandWithItsReasonAndChangesNothing() throws IOException {
        try (Logboom logboom = Logboom.start(folder, Numbered.config("file: all.log, format: raw"));
                Socket open = Ports.connect(logboom.port("in"))) {
            open.getOutputStream().write("half, ".getBytes(UTF_8));
            Logboom.writeConfig(folder, Numbered.config("file: other.log, fromat: raw"));
            Child reload = logboom.ask("reload");
            open.getOutputStream().write("then whole\n".getBytes(UTF_8));

            assertThat(reload.exitCode()).isEqualTo(2);
            assertThat(reload.log()).contains("logboom.yaml:5", "Did you mean \"format\"?");
            assertThat(logboom.awaitLines("all.log", 1)).containsExactly("half, then whole");
        }
    }

    @Test
    void anUnchangedOutputLooksAfterTheFilesOfANewInput() throws IOException {
        String config = Numbered.config("file: 'logs/{input}.log', format: raw, rotate: {size: 1KB, compress: gzip}");
        try (Logboom logboom = Logboom.start(folder, config)) {
            reload(logboom, config.replace("outputs:", "  added: {listen: 'tcp://127.0.0.1:0'}\noutputs:"));
            Ports.send(logboom.port("added"), Numbered.wire(0, 15));

            logboom.await(
                    "compression",
                    () -> String.join(" ", Stored.names(folder.resolve("logs")))
                            .matches("added\\.log\\.\\S+\\.gz added\\.log"));
        }
    }

    @Test
    void anOutputThatIsMovedOffAFullDiskFlowsAtOnceAndLosesNothing() throws IOException {
        // A limit on a file's size blocks the output as a full disk does.
        byte[] full = Numbered.wire(0, 10_000);
        Files.write(folder.resolve("full.log"), full);
        List<String> limit = List.of("prlimit", "--fsize=" + full.length + ":");
        try (Logboom logboom = Logboom.start(folder, Numbered.config("file: full.log, format: raw"), limit, Map.of())) {
            Ports.send(logboom.port("in"), "stuck\n");
            logboom.awaitLog("is paused");
            reload(logboom, Numbered.config("file: roomy.log, format: raw"));
            Ports.send(logboom.port("in"), Numbered.wire(0, 5_000));
            logboom.awaitLines("roomy.log", 5_000);
            assertThat(logboom.log()).containsOnlyOnce("is paused").doesNotContain("has resumed");

            Child.run(folder, "prlimit", "--pid", Long.toString(logboom.pid()), "--fsize=unlimited:");
            assertThat(logboom.stop()).isZero();
            assertThat(logboom.lines("full.log")).hasSize(10_001).endsWith("stuck");
        }
    }
}
