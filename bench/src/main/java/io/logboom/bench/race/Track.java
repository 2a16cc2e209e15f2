package io.logboom.bench.race;

import static java.util.Objects.requireNonNull;

import io.logboom.bench.Scratch;
import io.logboom.testbed.Child;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the race and the width run share: their options, and the running of one row. */
final class Track implements AutoCloseable {
    /** After these, a peer that is far behind another gets no more. */
    private static final int SURE_PASSES = 2;

    @Parameters(paramLabel = "WORKLOAD", description = "Names or regular expressions. Default: all.")
    private List<String> chosen = List.of(".*");

    @Option(names = "--only", paramLabel = "REGEX", description = "The contenders to run. Default: all.")
    private String only = ".*";

    @Option(names = "--passes", description = "Measured, after the warm-up. Default: ${DEFAULT-VALUE}.")
    private int passes = 9;

    @Option(names = "--seconds", description = "The CPU time of a pass. Default: ${DEFAULT-VALUE}.")
    private double seconds = 1;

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

    /**
     * The contenders take their passes in turn, so that a machine whose speed drifts treats them alike. Throws if
     * logboom loses a record; a peer that does is left out.
     */
    Row race(Workload workload, Starter starter, double warmSeconds) throws Exception {
        Heat heat = new Heat(workload, seed);
        System.out.printf(Locale.ROOT, "%s: records of %.0f bytes%n", workload.name(), heat.recordBytes());
        Row row = new Row(workload.name());
        List<Contender> running = new ArrayList<>(workload.contenders());
        running.removeIf(contender -> !contender.name().matches(only));
        Map<Contender, Entrant> entrants = new HashMap<>();
        try (Lineup lineup = new Lineup(folder, fixtures(), starter)) {
            for (int round = 0; round <= passes; round++) {
                for (Contender contender : List.copyOf(running)) {
                    boolean ours = contender.isLogboom();
                    try {
                        if (round == 0) {
                            Entrant entrant = lineup.enter(
                                    contender,
                                    contender instanceof Contender.Baseline(Workload other)
                                            ? new Heat(other, seed)
                                            : heat);
                            entrant.warmUp(ours ? 4 : 2, ours ? warmSeconds : seconds, seconds);
                            entrants.put(contender, entrant);
                        } else if (round <= SURE_PASSES || !row.isOutclassed(contender)) {
                            row.put(requireNonNull(entrants.get(contender)).measure());
                        }
                    } catch (IOException e) {
                        if (ours) {
                            throw e;
                        }
                        System.out.printf("  %-20s does not count: %s%n", contender.name(), e.getMessage());
                        running.remove(contender);
                        row.remove(contender);
                    }
                }
            }
        }
        row.print();
        return row;
    }

    /** Lets logboom see a workload's records, and measures nothing. */
    void show(Workload workload, Starter starter) throws Exception {
        try (Lineup lineup = new Lineup(folder, fixtures(), starter)) {
            lineup.enter(workload.ours(), new Heat(workload, seed + 1)).warmUp(2, 0, seconds);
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
