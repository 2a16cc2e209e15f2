package io.logboom.cli;

import io.logboom.config.Config;
import io.logboom.log.OperatorException;
import io.logboom.service.Daemon;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Serve until stopped. With no config: TCP and UDP on 127.0.0.1:5514, to logs/{host}.log.")
final class RunCommand implements Callable<Integer> {
    private static final String TRIAL_CONFIG = """
            inputs:
              tcp: {listen: "tcp://127.0.0.1:5514"}
              udp: {listen: "udp://127.0.0.1:5514"}
            outputs:
              files: {file: "logs/{host}.log"}
            """;

    @Option(
            names = {"-c", "--config"},
            paramLabel = "FILE",
            description = "The config file.")
    private @Nullable Path file;

    @Override
    public Integer call() throws OperatorException, IOException {
        try (Daemon daemon =
                new Daemon(() -> file == null ? Config.parse(TRIAL_CONFIG, Path.of("")) : Config.load(file))) {
            if (file == null) {
                System.out.println("Writing to logs/{host}.log. In another terminal, try:");
                System.out.println("  logger --tcp --server 127.0.0.1 --port 5514 'hello, logboom' && cat logs/*.log");
            }
            return daemon.serveUntilStopped() ? 0 : 1;
        }
    }
}
