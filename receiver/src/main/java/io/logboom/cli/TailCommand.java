package io.logboom.cli;

import io.logboom.log.OperatorException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Print records as they arrive, after masks and steps. Skips some rather than slow the service.")
final class TailCommand implements Callable<Integer> {
    @Mixin
    private final ServiceOption service = new ServiceOption();

    @Parameters(
            paramLabel = "FIELD=VALUE",
            description = "Only records with this value, such as host=web-1 or input=devices. "
                    + "Repeat a field to allow several values.")
    private List<String> filters = new ArrayList<>();

    @Override
    public Integer call() throws OperatorException {
        return service.call(Stream.concat(Stream.of("tail"), filters.stream()).toList());
    }
}
