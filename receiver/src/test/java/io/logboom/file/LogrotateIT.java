package io.logboom.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.logboom.service.Numbered;
import io.logboom.service.SteadySender;
import io.logboom.testbed.Child;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import io.logboom.testbed.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogrotateIT {
    private static final int ROTATIONS = 4;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"nocreate", "nocreate\npostrotate\nkill -HUP PID\nendscript"})
    void renamesUnderLoadLoseNothing(String directives) throws Exception {
        assumeTrue(Programs.canUse("logrotate"));
        Path logs = folder.resolve("logs");
        try (Logboom logboom = Logboom.start(folder, Numbered.config("file: logs/all.log, format: raw"));
                SteadySender sender = new SteadySender(Ports.connect(logboom.port("in")), 0)) {
            String rules = "%s/all.log {\nrotate 9\ncompress\ndelaycompress\n%s\n}\n"
                    .formatted(logs, directives.replace("PID", Long.toString(logboom.pid())));
            for (int i = 0; i < ROTATIONS; i++) {
                logboom.awaitLines("logs/all.log", 1);
                logrotate(rules);
            }
            logboom.awaitLines("logs/all.log", 1);
            List<String> sent = sender.finish();
            assertThat(logboom.stop()).isZero();

            assertThat(Stored.names(logs)).hasSize(ROTATIONS + 1);
            Numbered.assertSame(
                    Stored.lines(logs).stream().sorted().toList(),
                    sent.stream().sorted().toList());
        }
    }

    private void logrotate(String rules) throws IOException {
        Path file = Files.writeString(folder.resolve("rules"), rules);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        Child logrotate = Child.run(folder, Programs.path("logrotate"), "--force", "--state", "state", "rules");
        assertThat(logrotate.exitCode()).as(logrotate.log()).isZero();
    }
}
