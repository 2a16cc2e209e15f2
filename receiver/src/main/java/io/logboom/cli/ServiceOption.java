package io.logboom.cli;

import io.logboom.config.Config;
import io.logboom.control.ControlSocket;
import io.logboom.log.OperatorException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The mixin by which a command finds the service that it talks to. */
final class ServiceOption {
    private static final String INSTALLED_CONFIG = "/etc/logboom/logboom.yaml";

    @Option(
            names = {"-c", "--config"},
            paramLabel = "FILE",
            description = {
                "The service's config file. Without it: the logboom that runs in this folder, or else",
                INSTALLED_CONFIG + "."
            })
    private @Nullable Path file;

    Path dataDir() throws OperatorException {
        if (file != null) {
            return Config.dataDirOf(file);
        }
        Path here = Path.of(Config.DEFAULT_DATA_DIR).toAbsolutePath();
        if (Files.exists(here.resolve("control").resolve("socket"))) {
            return here;
        }
        if (Files.notExists(Path.of(INSTALLED_CONFIG))) {
            throw new OperatorException("no logboom is running in this folder, and there is no " + INSTALLED_CONFIG
                    + ". Name the service's config with --config");
        }
        return Config.dataDirOf(Path.of(INSTALLED_CONFIG));
    }

    /** Has the service run a command, and returns the exit code that it gives. */
    int call(List<String> words) throws OperatorException {
        return call(words, ChronoUnit.FOREVER.getDuration());
    }

    int call(List<String> words, Duration patience) throws OperatorException {
        return ControlSocket.call(dataDir(), words, patience);
    }
}
