package io.logboom.listen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.logboom.service.Numbered;
import io.logboom.testbed.Certificates;
import io.logboom.testbed.Child;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import io.logboom.testbed.Programs;
import java.io.BufferedReader;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BackpressureIT {
    /** Far more than the ring and both kernel buffers hold. */
    private static final int RECORDS = 300_000;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"tcp", "tls", "relp", "relp+tls"})
    void aStalledOutputSlowsTheSenderAndLosesNothing(String scheme) throws Exception {
        assumeTrue(Programs.canUse("openssl"));
        Certificates authority = Certificates.authority(folder, "ca");
        boolean encrypted = scheme.endsWith("tls");
        String tls = encrypted
                ? "tls: {" + authority.server("server", Certificates.EC).settings() + "}"
                : "";
        assertThat(Child.run(folder, "mkfifo", "pipe").exitCode()).isZero();
        String config =
                Numbered.config("memory: 4MiB", tls, "file: pipe, format: raw").replace("tcp:", scheme + ":");
        List<String> lines = Numbered.lines(0, RECORDS);
        try (Logboom logboom = Logboom.start(folder, config);
                Socket socket = encrypted
                        ? authority.clientContext(null).getSocketFactory().createSocket("127.0.0.1", logboom.port("in"))
                        : Ports.connect(logboom.port("in"))) {
            RelpClient relp = scheme.startsWith("relp") ? new RelpClient(socket) : null;
            String wire = relp != null ? RelpClient.frames(lines) : String.join("\n", lines) + "\n";
            Future<?> sent = Wire.inBackground(() -> {
                Wire.write(socket, wire);
                return null;
            });
            Future<?> answered = Wire.inBackground(() -> {
                if (relp != null) {
                    relp.awaitAcknowledgements(2, RECORDS + 1);
                }
                return null;
            });
            logboom.await("the pause", () -> Wire.metric(logboom, "logboom_input_paused\\{.*") > 0);
            assertThatThrownBy(() -> sent.get(500, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
            assertThat(Wire.metric(logboom, "logboom_records_received_total\\{.*"))
                    .isLessThan(RECORDS / 4);
            try (BufferedReader pipe = Files.newBufferedReader(folder.resolve("pipe"))) {
                Numbered.assertSame(pipe.lines().limit(RECORDS).toList(), lines);
            }
            answered.get();
        }
    }
}
