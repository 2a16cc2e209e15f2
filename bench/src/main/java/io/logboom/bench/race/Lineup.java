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
    private final Path folder;
    private final Fixtures fixtures;
    private final Track.Starter starter;
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    Lineup(Path folder, Fixtures fixtures, Track.Starter starter) {
        this.folder = folder;
        this.fixtures = fixtures;
        this.starter = starter;
    }

    Entrant enter(Contender contender, Heat heat) throws Exception {
        boolean toKafka = heat.workload().toKafka();
        Scratch scratch = keep(Scratch.in(folder));
        Venue venue = new Venue(scratch.folder(), Ports.free(), fixtures.placeholders(toKafka));
        Files.createDirectory(venue.out());
        Arrivals arrivals = keep(toKafka ? fixtures.topic(venue.topic()) : new FileArrivals(venue.out()));
        Receiver receiver = keep(
                contender.isLogboom() ? starter.start(heat.workload().ours(), venue) : Track.fresh(contender, venue));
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
