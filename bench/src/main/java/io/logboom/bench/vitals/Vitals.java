package io.logboom.bench.vitals;

import io.logboom.bench.Scratch;
import io.logboom.testbed.Admin;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.HdrHistogram.Histogram;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "vitals", description = "Measure start-up time, CPU when idle, and latency from socket to file.")
public final class Vitals implements Callable<Integer> {
    private static final String CONFIG = """
            inputs:
              in: {listen: "tcp://127.0.0.1:%d"}
            outputs:
              all: {file: "%s"}
            """;
    private static final List<String> WATCHING = List.of("/metrics", "/status.json");
    private static final int STARTS = 7;
    private static final Duration IDLE = Duration.ofSeconds(10);

    @Option(
            names = "--rate",
            required = true,
            description = "Records a second for the latency run: half the race's rate by the clock.")
    private int rate;

    @Override
    public Integer call() throws Exception {
        try (Scratch scratch = Scratch.in(Path.of(Scratch.MEMORY))) {
            measureStart(scratch.folder());
            int port = Ports.free();
            try (Logboom logboom =
                    Logboom.start(scratch.folder(), CONFIG.formatted(port, "all.log"), List.of(), Map.of())) {
                LatencyProbe probe = new LatencyProbe(port, scratch.folder().resolve("all.log"), rate);
                probe.run(Duration.ofSeconds(4)); // Warm-up.
                Histogram micros = probe.run(Duration.ofSeconds(4));
                System.out.printf(
                        Locale.ROOT,
                        "Socket to file at %,d records/s: median %.1f ms, 99th percentile %.1f ms, worst %.1f ms%n",
                        rate,
                        micros.getValueAtPercentile(50) / 1e3,
                        micros.getValueAtPercentile(99) / 1e3,
                        micros.getMaxValue() / 1e3);
                System.out.printf(
                        Locale.ROOT,
                        "Idle after that: %.2f%% of a core, %d MiB resident%n",
                        percentOfACore(logboom, List.of()),
                        logboom.status("VmRSS") / 1024);
                percentOfACore(logboom, WATCHING); // Warm-up.
                System.out.printf(
                        Locale.ROOT,
                        "With a scrape and the page's request each second: %.2f%% of a core%n",
                        percentOfACore(logboom, WATCHING));
            }
        }
        return 0;
    }

    private static double percentOfACore(Logboom logboom, List<String> requestsEachSecond)
            throws IOException, InterruptedException {
        Duration before = logboom.cpuTime();
        for (int second = 0; second < IDLE.toSeconds(); second++) {
            for (String path : requestsEachSecond) {
                Admin.get(logboom, path);
            }
            Thread.sleep(1000);
        }
        return 100.0 * logboom.cpuTime().minus(before).toMillis() / IDLE.toMillis();
    }

    private static void measureStart(Path folder) throws IOException {
        long[] millis = new long[STARTS];
        for (int i = 0; i < STARTS; i++) {
            long start = System.nanoTime();
            try (Logboom _ = Logboom.start(folder, CONFIG.formatted(0, "all.log"), List.of(), Map.of())) {
                millis[i] = (System.nanoTime() - start) / 1_000_000;
            }
        }
        Arrays.sort(millis);
        System.out.printf(
                "From ./logboom to listening: median %d ms, worst %d ms%n", millis[STARTS / 2], millis[STARTS - 1]);
    }
}
