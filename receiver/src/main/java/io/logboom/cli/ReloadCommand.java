package io.logboom.cli;

import io.logboom.log.OperatorException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Have the running service read its config again. A bad one changes nothing, and says why.")
final class ReloadCommand implements Callable<Integer> {
    @Mixin
    private final ServiceOption service = new ServiceOption();

    @Override
    public Integer call() throws OperatorException {
        return service.call(List.of("reload"));
    }
}
