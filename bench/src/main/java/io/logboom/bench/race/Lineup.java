package io.logboom.bench.race;

import io.logboom.bench.Scratch;
import io.logboom.testbed.Ports;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;

/** The receivers of one row, which stay up side by side until it is closed. */
@SuppressWarnings("try")
final class Lineup implements AutoCloseable {
    private final Workload workload;
    private final Heat heat;
    private final Path folder;
    private final Fixtures fixtures;
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    Lineup(Workload workload, Heat heat, Path folder, Fixtures fixtures) {
        this.workload = workload;
        this.heat = heat;
        this.folder = folder;
        this.fixtures = fixtures;
    }

    Entrant enter(Contender contender, Track.Starter starter) throws Exception {
        Scratch scratch = keep(Scratch.in(folder));
        Venue venue = new Venue(scratch.folder(), Ports.free(), fixtures.placeholders(workload.toKafka()));
        Files.createDirectory(venue.out());
        Arrivals arrivals = keep(workload.toKafka() ? fixtures.topic(venue.topic()) : new FileArrivals(venue.out()));
        Receiver receiver = keep(
                contender instanceof Contender.Ours ours ? starter.start(ours, venue) : Track.fresh(contender, venue));
        return new Entrant(contender, heat, venue.port(), arrivals, receiver);
    }

    private <T extends AutoCloseable> T keep(T resource) {
        opened.push(resource);
        return resource;
    }

    @Override
    public void close() throws Exception {
        if (!opened.isEmpty()) {
            try (AutoCloseable _ = opened.removeLast()) {
                close();
            }
        }
    }
}
