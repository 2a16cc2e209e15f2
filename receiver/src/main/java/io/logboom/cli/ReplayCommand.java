package io.logboom.cli;

import io.logboom.log.OperatorException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Send again what outputs refused, or a spool whose output is gone. Removes only what was taken.")
final class ReplayCommand implements Callable<Integer> {
    @Mixin
    private final ServiceOption service = new ServiceOption();

    @Option(names = "--spool", paramLabel = "OLD", description = "Send this spool instead of the dead letters.")
    private String spool = "";

    @Option(
            names = "--output",
            paramLabel = "NAME",
            description = "With --spool, the output that takes it. Otherwise, replay this output's dead letters only.")
    private String output = "";

    @Override
    public Integer call() throws OperatorException {
        if (!spool.isEmpty() && output.isEmpty()) {
            throw OperatorException.usage("--spool needs an output to send to. Add --output NAME");
        }
        return service.call(List.of("replay", spool, output));
    }
}
