package io.logboom.bench.vitals;

import io.logboom.bench.Scratch;
import io.logboom.bench.traffic.Corpus;
import io.logboom.bench.traffic.Shapes;
import io.logboom.testbed.Child;
import io.logboom.testbed.Logboom;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "commands", description = "Time each command from launch to exit, and preview on a gigabyte.")
public final class Commands implements Callable<Integer> {
    private static final int RUNS = 5;
    private static final String CONFIG = """
            inputs: {in: {listen: "tcp://127.0.0.1:0"}}
            outputs: {all: {file: all.log}}
            """;

    @Override
    public Integer call() throws IOException {
        try (Scratch scratch = Scratch.in(Path.of(Scratch.MEMORY));
                Logboom _ = Logboom.start(scratch.folder(), CONFIG, List.of(), Map.of())) {
            Files.writeString(scratch.folder().resolve("line"), "<14>one line\n");
            for (String command : List.of(
                    "--version", "--help", "check -c %s", "preview -c %s line", "status -c %s", "reload -c %s")) {
                String line = command.replace("%s", Logboom.CONFIG);
                long[] millis = new long[RUNS];
                for (int i = 0; i < RUNS; i++) {
                    millis[i] = millisOf(scratch.folder(), line);
                }
                Arrays.sort(millis);
                System.out.printf("%-34s %5d ms%n", line, millis[RUNS / 2]);
            }
            byte[] lines = Corpus.of(Shapes.usual(), 1).lines();
            try (OutputStream big = Files.newOutputStream(scratch.folder().resolve("1GB"))) {
                for (long bytes = 0; bytes < 1_000_000_000; bytes += lines.length) {
                    big.write(lines);
                }
            }
            String line = "preview -c " + Logboom.CONFIG + " 1GB";
            System.out.printf("%-34s %5d ms%n", line, millisOf(scratch.folder(), line));
        }
        return 0;
    }

    static long millisOf(Path folder, String line) throws IOException {
        long start = System.nanoTime();
        Child command = Logboom.command(folder, line.split(" "));
        if (command.exitCode() != 0) {
            throw new IOException(line + " failed: " + command.log());
        }
        return (System.nanoTime() - start) / 1_000_000;
    }
}
