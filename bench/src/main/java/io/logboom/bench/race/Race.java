package io.logboom.bench.race;

import io.logboom.bench.Scratch;
import io.logboom.bench.traffic.Corpus;
import io.logboom.bench.traffic.Transmitter;
import io.logboom.testbed.Child;
import io.logboom.testbed.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "race", description = "Race logboom against rsyslog and syslog-ng, in records per CPU-second.")
public final class Race implements Callable<Integer> {
    @Parameters(paramLabel = "WORKLOAD", description = "Names or regular expressions. Default: all.")
    private List<String> chosen = List.of(".*");

    @Option(names = "--only", paramLabel = "REGEX", description = "The contenders to run. Default: all.")
    private String only = ".*";

    @Option(names = "--megabytes", description = "Sent in each pass. Default: ${DEFAULT-VALUE}.")
    private int megabytes = 400;

    @Option(names = "--passes", description = "Measured, after the warm-up. Default: ${DEFAULT-VALUE}.")
    private int passes = 3;

    @Option(names = "--folder", description = "Where the receivers write. Default: ${DEFAULT-VALUE}.")
    private Path folder = Path.of(Scratch.MEMORY);

    @Option(names = "--seed", description = "Of the records. Default: a new one.")
    private long seed = new Random().nextInt(1_000_000);

    @Override
    public Integer call() throws Exception {
        List<Workload> workloads = Workloads.all().stream()
                .filter(workload -> chosen.stream().anyMatch(workload.name()::matches))
                .toList();
        if (workloads.isEmpty()) {
            System.err.println(
                    "Workloads: " + Workloads.all().stream().map(Workload::name).toList());
            return 2;
        }
        System.out.printf(
                "Seed %d, %d cores, output in %s%n", seed, Runtime.getRuntime().availableProcessors(), folder);
        boolean complete = true;
        for (Workload workload : workloads) {
            complete &= race(workload);
        }
        return complete ? 0 : 1;
    }

    /** Returns whether logboom delivered everything. */
    private boolean race(Workload workload) throws Exception {
        Corpus corpus = Corpus.of(workload.shape(), seed);
        Transmitter transmitter = workload.transmitter().apply(corpus);
        long records = (long) (megabytes * 1e6 * workload.share() / corpus.meanBytes());
        System.out.printf(
                Locale.ROOT, "%s: %,d records of %.0f bytes a pass%n", workload.name(), records, corpus.meanBytes());
        List<Result> results = new ArrayList<>();
        for (Contender contender : workload.contenders()) {
            if (!contender.name().matches(only)) {
                continue;
            }
            try {
                results.add(measure(contender, workload, corpus, transmitter, records));
                System.out.println(results.getLast());
            } catch (IOException e) {
                System.out.printf("  %-20s does not count: %s%n", contender.name(), e.getMessage());
                if (contender.name().equals(Contender.LOGBOOM)) {
                    return false;
                }
            }
        }
        if (results.size() > 1 && results.getFirst().contender().equals(Contender.LOGBOOM)) {
            System.out.printf(
                    Locale.ROOT,
                    "  => %.1fx the faster peer per CPU-second, %.1fx by the clock%n",
                    lead(results, Result::recordsPerCpuSecond),
                    lead(results, Result::recordsPerSecond));
        }
        return true;
    }

    private static double lead(List<Result> results, ToDoubleFunction<Result> figure) {
        return figure.applyAsDouble(results.getFirst())
                / results.stream().skip(1).mapToDouble(figure).max().orElseThrow();
    }

    private Result measure(Contender contender, Workload workload, Corpus corpus, Transmitter transmitter, long records)
            throws Exception {
        try (Scratch scratch = Scratch.in(folder)) {
            Venue venue = new Venue(scratch.folder(), Ports.free(), Map.of("BROKER", "127.0.0.1:1"));
            Files.createDirectory(venue.out());
            Arrivals.Tally expected =
                    new Arrivals.Tally(records * workload.copies(), corpus.sumOfMarks(records) * workload.copies());
            Callable<?> sending = () -> {
                transmitter.send(venue.port(), records);
                return records;
            };
            try (Child receiver = contender.starter().start(venue);
                    Arrivals arrivals = new FileArrivals(venue.out())) {
                // Warm-up: the first touch of a page costs more than later ones, and a JVM compiles.
                long warmUntil = System.nanoTime() + TimeUnit.SECONDS.toNanos(3);
                do {
                    Pass.run(receiver, sending, records, arrivals, expected);
                } while (System.nanoTime() - warmUntil < 0);
                List<Pass> measured = new ArrayList<>();
                while (measured.size() < passes) {
                    measured.add(Pass.run(receiver, sending, records, arrivals, expected));
                }
                return Result.of(contender.name(), measured, receiver.status("VmHWM"));
            }
        }
    }
}
