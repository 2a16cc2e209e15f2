package io.logboom.bench.race;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "race", description = "Race logboom against rsyslog and syslog-ng, in records per CPU-second.")
public final class Race implements Callable<Integer> {
    /** Until the code that runs once a read, rather than once a record, is compiled too. */
    private static final double WARM_SECONDS = 25;

    @Mixin
    private Track track = new Track();

    @Option(names = "--chart", paramLabel = "FILE", description = "Draw the result as SVG.")
    private @Nullable Path chart;

    @Override
    public Integer call() throws Exception {
        try (Track _ = track) {
            List<Row> rows = new ArrayList<>();
            for (Workload workload : track.choose(MainWorkloads.all())) {
                rows.add(track.race(workload, Track::fresh, workload.toKafka() ? 1.5 * WARM_SECONDS : WARM_SECONDS));
            }
            if (chart != null) {
                Files.writeString(
                        chart, Chart.of(rows.stream().filter(Row::hasLead).toList()));
            }
        }
        return 0;
    }
}
