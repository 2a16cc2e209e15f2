package io.logboom.packaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.logboom.config.Config;
import io.logboom.log.OperatorException;
import io.logboom.testbed.Checkout;
import io.logboom.testbed.Child;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShippedFilesTest {
    private static final Path CONFIG = Checkout.root().resolve("packaging/logboom.yaml");
    private static final Path SERVICE = Checkout.root().resolve("systemd/logboom.service");
    private static final Path SOCKET = Checkout.root().resolve("systemd/logboom.socket");

    @TempDir
    Path folder;

    @Test
    void theConfigPassesCheck() throws IOException {
        Child check = Logboom.command(folder, "check", "--config", CONFIG.toString());

        assertThat(check.exitCode()).as(check.log()).isZero();
        assertThat(check.out()).endsWith(": OK\n");
    }

    @Test
    void theConfigsExamplesWorkOnceUncommented() throws IOException, OperatorException {
        assumeTrue(Programs.canUse("openssl"));
        String makeCertificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=logs -keyout server.key -out server.pem";
        Child.run(folder, ("openssl " + makeCertificate).split(" "));
        Files.copy(folder.resolve("server.pem"), folder.resolve("ca.pem"));
        String uncommented = Files.readString(CONFIG).replaceAll("(?m)^( +)# ( *[a-z_]+:( |$))", "$1$2");

        Config config = Config.parse(uncommented, folder);

        assertThat(config.inputs()).hasSize(3);
        assertThat(config.outputs()).containsKeys("archive", "stream");
    }

    @Test
    void theSocketUnitHoldsTheConfigsPorts() throws IOException {
        assertThat(matches(SOCKET, "^ListenStream=(.*)"))
                .isNotEmpty()
                .isEqualTo(matches(CONFIG, "^ +listen: tcp://(.*)"));
        assertThat(matches(SOCKET, "^ListenDatagram=(.*)")).isEqualTo(matches(CONFIG, "^ +listen: udp://(.*)"));
    }

    private static List<String> matches(Path file, String pattern) throws IOException {
        return Pattern.compile(pattern, Pattern.MULTILINE)
                .matcher(Files.readString(file))
                .results()
                .map(result -> result.group(1))
                .toList();
    }

    @Test
    void theUnitsExposureIsAtMostTwo() throws IOException {
        assumeTrue(Programs.canUse("systemd-analyze"));
        Child analysis = Child.run(
                folder,
                Programs.path("systemd-analyze"),
                "security",
                "--offline=true",
                "--threshold=20",
                SERVICE.toString());

        assertThat(analysis.exitCode()).as(analysis.out() + analysis.log()).isZero();
        assertThat(analysis.out()).contains("Overall exposure level for logboom.service");
        assertThat(analysis.log()).as("complaints about the unit's lines").doesNotContain(SERVICE + ":");
    }
}
