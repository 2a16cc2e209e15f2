package io.logboom.systemd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.logboom.testbed.Logboom;
import io.logboom.testbed.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NotifyIT {
    private static final String CONFIG = """
            inputs:
              tcp: {listen: "tcp://127.0.0.1:0"}
            outputs:
              files: {file: out.log}
            """;

    @TempDir
    Path folder;

    @Test
    void systemdHearsOfTheStartEachReloadAndTheStop() throws IOException {
        assumeTrue(Programs.canUse("python3"));
        String socket = folder.resolve("notify").toString();
        Map<String, String> environment = Map.of("NOTIFY_SOCKET", socket, "WATCHDOG_USEC", "400000");
        try (FakeSystemd systemd = new FakeSystemd(folder, socket);
                Logboom logboom = Logboom.start(folder, CONFIG, List.of(), environment)) {
            systemd.awaitMessage("WATCHDOG=1");
            assertThat(logboom.ask("reload").exitCode()).isZero();
            Files.writeString(folder.resolve(Logboom.CONFIG), "outptus: {}");
            logboom.signal("HUP");
            systemd.awaitMessage("READY=1|STATUS=Receiving with the previous config");
            assertThat(logboom.stop()).isZero();

            systemd.awaitMessage("STOPPING=1");
            assertThat(systemd.messages())
                    .map(message -> message.substring(0, message.indexOf('=')))
                    .filteredOn(state -> !state.equals("WATCHDOG"))
                    .containsExactly("READY", "RELOADING", "READY", "RELOADING", "READY", "STOPPING");
        }
    }
}
