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

    @Option(names = "--input", paramLabel = "NAME", description = "The input to feed. Default: the first.")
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

        OutputConfig output = null;
        if (outputName != null) {
            Map<String, OutputConfig> outputs = new LinkedHashMap<>(config.outputs());
            outputs.remove(Route.DEAD_LETTERS);
            output = choose("output", outputName, outputs);
        }
        InputConfig input = inputName == null
                ? firstOf(config.inputs())
                : choose(
                        "input",
                        inputName,
                        config.inputs().stream().collect(Collectors.toMap(InputConfig::name, i -> i)));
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

    /** Of those that feed the output, if one was named. */
    private InputConfig firstOf(List<InputConfig> inputs) throws OperatorException {
        List<InputConfig> feeding = inputs.stream()
                .filter(input -> outputName == null || input.route().outputs().contains(outputName))
                .toList();
        if (feeding.isEmpty()) {
            throw OperatorException.usage("no input feeds the output " + outputName + ". Name one in its from");
        }
        if (feeding.size() > 1) {
            System.err.println(
                    "logboom: feeding the input " + feeding.getFirst().name() + ". --input chooses another");
        }
        return feeding.getFirst();
    }

    private static <T> T choose(String kind, String name, Map<String, T> known) throws OperatorException {
        T chosen = known.get(name);
        if (chosen == null) {
            throw OperatorException.usage("there is no %s \"%s\". Use --%1$s with one of: %3$s"
                    .formatted(kind, name, String.join(", ", new TreeSet<>(known.keySet()))));
        }
        return chosen;
    }
}
