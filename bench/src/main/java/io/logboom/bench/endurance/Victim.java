package io.logboom.bench.endurance;

import io.logboom.bench.Counters;
import io.logboom.testbed.Broker;
import io.logboom.testbed.Logboom;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.Stream;

/** A logboom with a file and a Kafka output, and the things that can happen to it. */
final class Victim implements AutoCloseable {
    static final String TOPIC = "faults";

    private final Path folder;
    private final int port;
    private final Broker broker;
    private final Random random;
    private final BitSet damaged = new BitSet();
    private long damagedByCounter;
    private String config;
    private Logboom logboom;

    Victim(Path folder, int port, Broker broker, Random random) throws IOException {
        this.folder = folder;
        this.port = port;
        this.broker = broker;
        this.random = random;
        this.config = someConfig(port, broker, random);
        this.logboom = Logboom.start(folder, config);
    }

    /** The settings vary, so that a reload sometimes replaces an output and sometimes keeps it. */
    private static String someConfig(int port, Broker broker, Random random) {
        return """
            data_dir: disk/data
            inputs:
              in: {listen: "relp://127.0.0.1:%d"}
            outputs:
              files:
                file: disk/out/{host}.log
                max_open: %d
                rotate: {size: 4MiB, compress: zstd}
              stream:
                kafka: {bootstrap: "%s", topic: %s, properties: {linger.ms: %d}}
                key: "{host}"
            """.formatted(
                        port, random.nextBoolean() ? 2 : 100, broker.bootstrap(), TOPIC, random.nextBoolean() ? 5 : 20);
    }

    Logboom process() {
        return logboom;
    }

    /** The records that the spool held before a segment was damaged, and not after. */
    BitSet damaged() {
        return damaged;
    }

    long damagedByCounter() {
        return damagedByCounter;
    }

    void killAndStart() throws IOException {
        logboom.close();
        logboom = Logboom.start(folder, config);
    }

    void stopAndStart() throws IOException {
        if (logboom.stop() != 0) {
            throw new IOException("a stop failed:\n" + logboom.log());
        }
        killAndStart();
    }

    void reload() throws IOException {
        if (random.nextInt(4) > 0) {
            config = someConfig(port, broker, random);
            logboom.reload(config);
        } else if (logboom.tryReload(config + "nonsense: 1\n")) {
            throw new IOException("a bad config was accepted");
        }
    }

    /** Call with the broker frozen. Flips a bit in the second half of the newest segment. */
    void killDamageAndStart() throws IOException {
        logboom.close();
        Logboom.writeConfig(folder, config);
        Sightings before = spooled();
        Path newest;
        try (Stream<Path> files = Files.list(folder.resolve("disk/data/spool/stream"))) {
            newest = files.filter(file -> file.toString().endsWith(".seg"))
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
        }
        byte[] bytes = Files.readAllBytes(newest);
        bytes[bytes.length - 1 - (int) (random.nextDouble() * Math.min(bytes.length / 2, 500_000))] ^= 4;
        Files.write(newest, bytes);
        damaged.or(before.without(spooled()));
        logboom = Logboom.start(folder, config);
    }

    /** Call once the spool has drained, in the process that met the damage. */
    void countDamage(Counters counters) {
        damagedByCounter += counters.sum("records_dropped_total", "damaged");
    }

    private Sightings spooled() throws IOException {
        Sightings sightings = new Sightings();
        sightings.scan(Logboom.command(folder, "spool", "dump", "--config", Logboom.CONFIG, "stream")
                .out());
        return sightings;
    }

    @Override
    public void close() {
        logboom.close();
    }
}
