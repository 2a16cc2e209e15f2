package io.logboom.admin;

import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.testbed.Admin;
import io.logboom.testbed.Child;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A logboom whose files cannot grow past a limit, which blocks an output as a full disk does. */
final class SmallDisk {
    private static final int LIMIT_BYTES = 1 << 20;

    private SmallDisk() {}

    static Logboom start(Path folder, String config) throws IOException {
        return Logboom.start(folder, config, List.of("prlimit", "--fsize=" + LIMIT_BYTES + ":"), Map.of());
    }

    /** Returns once the output of the input "in" is blocked. */
    static void fill(Logboom logboom) throws IOException {
        Ports.send(logboom.port("in"), ("<14>" + "x".repeat(1000) + "\n").repeat(LIMIT_BYTES / 1000));
        logboom.await("a blocked output", () -> Admin.get(logboom, "/readyz").code() == 503);
    }

    static void free(Path folder, Logboom logboom) throws IOException {
        assertThat(Child.run(folder, "prlimit", "--pid", String.valueOf(logboom.pid()), "--fsize=unlimited:")
                        .exitCode())
                .isZero();
    }
}
