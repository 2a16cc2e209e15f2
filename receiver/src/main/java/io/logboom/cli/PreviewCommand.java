package io.logboom.cli;

import io.logboom.config.Config;
import io.logboom.config.InputConfig;
import io.logboom.config.OutputConfig;
import io.logboom.config.Values;
import io.logboom.log.OperatorException;
import io.logboom.log.Reasons;
import io.logboom.route.Route;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Feed a file through an input, and print its records. Opens no socket and writes no file.")
final class PreviewCommand implements Callable<Integer> {
    @Option(
            names = {"-c", "--config"},
            paramLabel = "FILE",
            required = true,
            description = "The config file.")
    private Path file;

    @Option(names = "--input", paramLabel = "NAME", description = "The input to feed, where there are several.")
    private @Nullable String inputName;

    @Option(names = "--output", paramLabel = "NAME", description = "Print just what this output would write.")
    private @Nullable String outputName;

    @Option(names = "--chunk", paramLabel = "BYTES", description = "The size of each read. Default: 128KiB.")
    private String chunk = "128KiB";

    @Parameters(arity = "0..1", paramLabel = "FILE", description = "What a sender would send. Default: standard input.")
    private String sample = "-";

    @Override
    public Integer call() throws OperatorException {
        Config config = Config.load(file);
        List<InputConfig> inputs = config.inputs();
        OutputConfig output = null;
        if (outputName != null) {
            Map<String, OutputConfig> outputs = new LinkedHashMap<>(config.outputs());
            outputs.remove(Route.DEAD_LETTERS);
            output = choose("output", outputName, outputs);
        }
        if (outputName != null && inputName == null) {
            inputs = inputs.stream()
                    .filter(input -> input.route().outputs().contains(outputName))
                    .toList();
        }
        InputConfig input =
                choose("input", inputName, inputs.stream().collect(Collectors.toMap(InputConfig::name, i -> i)));
        PrintStream out = new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16));
        try (InputStream in = sample.equals("-") ? System.in : Files.newInputStream(Path.of(sample))) {
            new Preview(input, output, out).feed(in, chunkBytes());
        } catch (IOException e) {
            throw new OperatorException("cannot read " + sample, e, "Name a file that holds what a sender would send");
        }
        return out.checkError() ? 1 : 0;
    }

    private int chunkBytes() throws OperatorException {
        try {
            return (int) Values.size(chunk, 1, 64 * Values.MIB);
        } catch (IllegalArgumentException e) {
            throw OperatorException.usage("--chunk: " + Reasons.of(e));
        }
    }

    private static <T> T choose(String kind, @Nullable String name, Map<String, T> known) throws OperatorException {
        T chosen = name == null && known.size() == 1 ? known.values().iterator().next() : known.get(name);
        if (chosen == null) {
            throw OperatorException.usage("%s. Use --%s with one of: %s"
                    .formatted(
                            name == null
                                    ? "the config has several inputs"
                                    : "there is no " + kind + " \"" + name + "\"",
                            kind,
                            String.join(", ", new TreeSet<>(known.keySet()))));
        }
        return chosen;
    }
}
