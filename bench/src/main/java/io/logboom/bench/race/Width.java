package io.logboom.bench.race;

import io.logboom.bench.Counters;
import io.logboom.testbed.Child;
import io.logboom.testbed.Logboom;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * One logboom process serves every row, by reloads, and has seen them all before the first is measured: a compiler that
 * has met one shape of record only would flatter it.
 */
@Command(name = "width", description = "Time each feature and extreme, in one process that has seen them all.")
public final class Width implements Callable<Integer> {
    private static final double WARM_SECONDS = 1.5;
    private static final String BETWEEN_ROWS = """
            inputs: {idle: {listen: "tcp://127.0.0.1:0"}}
            outputs: {idle: {file: idle.log}}
            """;

    @Mixin
    private Track track = new Track();

    @Option(names = "--skip-tour", description = "Do not show it every shape first. For profiling one row.")
    private boolean skipTour;

    private String loaded = BETWEEN_ROWS;

    @Override
    public Integer call() throws Exception {
        try (Track _ = track;
                Logboom logboom = Logboom.start(track.fixtures().folder(), BETWEEN_ROWS, List.of(), Map.of())) {
            Track.Starter reloaded = (ours, venue) -> new Turn(logboom, ours.config(venue));
            List<Workload> chosen = track.choose(WidthWorkloads.all());
            for (Workload workload : skipTour ? List.<Workload>of() : WidthWorkloads.all()) {
                track.show(workload, reloaded);
            }
            for (Workload workload : chosen) {
                track.race(workload, reloaded, WARM_SECONDS);
            }
        }
        return 0;
    }

    /** One config's use of the process. */
    private final class Turn implements Receiver {
        private final Logboom logboom;
        private final String config;

        Turn(Logboom logboom, String config) {
            this.logboom = logboom;
            this.config = config;
        }

        @Override
        public Child process() {
            return logboom;
        }

        @Override
        public void resume() throws IOException {
            load(config);
        }

        @Override
        public void close() throws IOException {
            load(BETWEEN_ROWS);
        }

        private void load(String wanted) throws IOException {
            if (!loaded.equals(wanted)) {
                Counters.balanced(logboom);
                logboom.reload(wanted);
                loaded = wanted;
            }
        }
    }
}
