package io.logboom.bench.race;

import io.logboom.bench.Scratch;
import io.logboom.testbed.Child;
import io.logboom.testbed.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the race and the width run share: their options, and the running of one row. */
final class Track implements AutoCloseable {
    /** A peer this far behind the best peer so far cannot be the faster one. */
    private static final double OUTCLASSED = 0.6;

    @Parameters(paramLabel = "WORKLOAD", description = "Names or regular expressions. Default: all.")
    private List<String> chosen = List.of(".*");

    @Option(names = "--only", paramLabel = "REGEX", description = "The contenders to run. Default: all.")
    private String only = ".*";

    @Option(names = "--passes", description = "Measured, after the warm-up. Default: ${DEFAULT-VALUE}.")
    private int passes = 3;

    @Option(names = "--seconds", description = "The CPU time of a pass. Default: ${DEFAULT-VALUE}.")
    private double seconds = 1.5;

    @Option(names = "--folder", description = "Where the receivers write. Default: ${DEFAULT-VALUE}.")
    private Path folder = Path.of(Scratch.MEMORY);

    @Option(names = "--seed", description = "Of the records. Default: a new one.")
    private long seed = new Random().nextInt(1_000_000);

    private @Nullable Fixtures fixtures;

    @FunctionalInterface
    interface Starter {
        Receiver start(Contender.Ours logboom, Venue venue) throws IOException;
    }

    List<Workload> choose(List<Workload> all) throws IOException {
        List<Workload> workloads = all.stream()
                .filter(workload -> chosen.stream().anyMatch(workload.name()::matches))
                .toList();
        if (workloads.isEmpty()) {
            throw new IOException(
                    "The workloads are " + all.stream().map(Workload::name).toList());
        }
        System.out.printf(
                "Seed %d, %d cores, output in %s%n", seed, Runtime.getRuntime().availableProcessors(), folder);
        return workloads;
    }

    Fixtures fixtures() throws IOException {
        if (fixtures == null) {
            fixtures = new Fixtures(folder);
        }
        return fixtures;
    }

    /** Throws if logboom loses a record; a peer that does is left out. */
    Row race(Workload workload, Starter starter, double warmSeconds) throws Exception {
        Heat heat = new Heat(workload, seed);
        System.out.printf(Locale.ROOT, "%s: records of %.0f bytes%n", workload.name(), heat.recordBytes());
        Row row = new Row(workload.name());
        for (Contender contender : workload.contenders()) {
            if (!contender.name().matches(only)) {
                continue;
            }
            boolean peer = !(contender instanceof Contender.Ours);
            try {
                Heat.Pace pace = new Heat.Pace(peer ? seconds : warmSeconds, seconds, passes);
                row.add(measure(
                        workload,
                        heat,
                        contender,
                        starter,
                        pace,
                        OUTCLASSED * row.bestPeer(Result::recordsPerCpuSecond)));
            } catch (IOException e) {
                if (!peer) {
                    throw e;
                }
                System.out.printf("  %-20s does not count: %s%n", contender.name(), e.getMessage());
            }
        }
        row.printLead();
        return row;
    }

    /** Lets logboom see a workload's records, and measures nothing. */
    void show(Workload workload, Starter starter) throws Exception {
        measure(workload, new Heat(workload, seed + 1), workload.ours(), starter, new Heat.Pace(0, seconds, 0), 0);
    }

    private Result measure(
            Workload workload, Heat heat, Contender contender, Starter starter, Heat.Pace pace, double outclassedBelow)
            throws Exception {
        try (Scratch scratch = Scratch.in(folder)) {
            Venue venue = new Venue(scratch.folder(), Ports.free(), fixtures().placeholders(workload.toKafka()));
            Files.createDirectory(venue.out());
            try (Arrivals arrivals =
                            workload.toKafka() ? fixtures().topic(venue.topic()) : new FileArrivals(venue.out());
                    Receiver receiver = contender instanceof Contender.Ours ours
                            ? starter.start(ours, venue)
                            : fresh(contender, venue)) {
                List<Pass> measured = heat.run(receiver.process(), venue, arrivals, pace, outclassedBelow);
                return new Result(contender, measured, receiver.process().status("VmHWM"));
            }
        }
    }

    /** In a process of its own. */
    static Receiver fresh(Contender contender, Venue venue) throws IOException {
        Child process = contender.start(venue);
        return () -> process;
    }

    @Override
    public void close() throws IOException {
        if (fixtures != null) {
            fixtures.close();
        }
    }
}
