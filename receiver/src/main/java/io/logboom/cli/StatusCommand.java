package io.logboom.cli;

import io.logboom.log.OperatorException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Show the running service's rates, backlogs, errors and senders.")
final class StatusCommand implements Callable<Integer> {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    @Mixin
    private final ServiceOption service = new ServiceOption();

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Override
    public Integer call() throws OperatorException {
        return service.call(json ? List.of("status", "--json") : List.of("status"), PATIENCE);
    }
}
