package io.logboom.cli;

import io.logboom.config.Config;
import io.logboom.log.OperatorException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Validate a config. Exits with 2, naming each problem's file, line, key and mend.")
final class CheckCommand implements Callable<Integer> {
    @Option(
            names = {"-c", "--config"},
            paramLabel = "FILE",
            required = true,
            description = "The config file.")
    private Path file;

    @Override
    public Integer call() throws OperatorException {
        Config config = Config.load(file);
        config.notes().forEach(System.out::println);
        System.out.println(file + ": OK");
        return 0;
    }
}
