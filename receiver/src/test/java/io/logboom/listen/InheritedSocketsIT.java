package io.logboom.listen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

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
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InheritedSocketsIT {
    @TempDir
    Path folder;

    /** systemd-socket-activate starts the service at the first record, which must not be lost. */
    @ParameterizedTest
    @ValueSource(strings = {"tcp", "udp"})
    void whatWasSentBeforeTheStartIsRead(String transport) throws IOException {
        assumeTrue(Programs.canUse("systemd-socket-activate") && Programs.canUse("logger"));
        int port = Ports.free();
        Logboom.writeConfig(folder, Wire.config("in: {listen: '%s://127.0.0.1:%d'}".formatted(transport, port)));
        List<String> command =
                new ArrayList<>(List.of("systemd-socket-activate", "-E", "JAVA_HOME", "-l", "127.0.0.1:" + port));
        if (transport.equals("udp")) {
            command.add("--datagram");
        }
        command.addAll(Logboom.commandLine("run", "--config", Logboom.CONFIG));
        try (Child service = new Child(folder, command, Map.of("JAVA_HOME", System.getProperty("java.home")))) {
            service.awaitLog("Listening on");
            Child.run(folder, "logger", "--" + transport, "-n", "127.0.0.1", "-P", "" + port, "early");
            service.awaitLog("INFO Ready");
            assertThat(service.stop()).isZero();
            assertThat(Wire.fields(Files.readAllLines(folder.resolve("all.log")), "source", "message"))
                    .containsExactly("127.0.0.1 early");
        }
    }
}
