package io.logboom.spool;

import io.logboom.batch.Chunk;
import io.logboom.config.Values;
import io.logboom.stats.OutputStats;
import java.io.Flushable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The spools of a data folder, seen from outside their outputs. */
public final class Spools {
    /**
     * What one spool holds.
     *
     * @param records those that wait to be confirmed
     * @param damagedFiles how many stretches of damage have been set aside
     */
    public record Summary(
            String name, long records, long bytes, int segments, boolean cursorIsLost, long damagedFiles) {}

    /** Takes a spool's records, a chunk at a time. The chunk is reused when it returns. */
    @FunctionalInterface
    public interface Visitor {
        void visit(Chunk chunk) throws IOException;
    }

    private static final int DRAIN_TAIL_BYTES = 4096;

    private Spools() {}

    public static Path folder(Path dataDir, String output) {
        return root(dataDir).resolve(output);
    }

    private static Path root(Path dataDir) {
        return dataDir.resolve("spool");
    }

    /** Sorted. */
    public static List<String> names(Path dataDir) throws IOException {
        try (Stream<Path> folders = Files.list(root(dataDir))) {
            return folders.filter(Files::isDirectory)
                    .map(folder -> folder.toFile().getName())
                    .sorted()
                    .toList();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    /** Writes nothing, and takes as long for a large spool as for a small one. It may be in use. */
    public static Summary summary(Path folder) throws IOException {
        DiskFolder disk = new DiskFolder(folder);
        Ledger ledger = new Ledger(disk);
        long damaged = disk.sizes().keySet().stream()
                .filter(name -> name.endsWith(Spool.DAMAGED))
                .count();
        return new Summary(
                folder.toFile().getName(),
                ledger.waitingRecords(),
                ledger.bytes,
                ledger.segments.size(),
                ledger.cursorWasLost,
                damaged);
    }

    /** Shows the waiting records, and tells {@code damage} of those it cannot. Writes nothing. It may be in use. */
    public static void read(Path folder, Visitor visitor, Consumer<String> damage) throws IOException {
        DiskFolder disk = new DiskFolder(folder);
        SpoolReader.DamageListener listener = (segment, offset, _, records) -> {
            // One that has gone was delivered meanwhile.
            if (Files.exists(folder.resolve(segment))) {
                damage.accept("%d records are damaged at byte %d of %s".formatted(records, offset, segment));
            }
        };
        try (SpoolReader reader = new SpoolReader(disk, new Ledger(disk), listener)) {
            Chunk chunk = new Chunk();
            while (reader.read(chunk) != SpoolReader.NOTHING) {
                visitor.visit(chunk);
            }
        }
    }

    /** Empties a spool that no output uses. Records are removed once {@code sync} has returned after their visit. */
    public static void drain(Path folder, Visitor visitor, Flushable sync, Consumer<String> damage) throws IOException {
        Spool.LossListener losses = (records, where) -> damage.accept(records + " records are damaged. " + where);
        try (Spool spool = new Spool(new DiskFolder(folder), Long.MAX_VALUE, DRAIN_TAIL_BYTES, losses)) {
            Chunk chunk = new Chunk();
            for (boolean more = true; more; ) {
                for (long bytes = 0; more && bytes < 4 * Values.MIB; bytes += chunk.usedBytes()) {
                    more = spool.read(chunk) != SpoolReader.NOTHING;
                    if (more) {
                        visitor.visit(chunk);
                    }
                }
                sync.flush();
                spool.confirm(0, spool.ledger.unread);
                spool.save();
            }
        }
    }

    /** How many of an output's records have been delivered or dropped. */
    public static long settled(OutputStats stats) {
        return stats.delivered()
                + stats.dropped().values().stream().mapToLong(count -> count).sum();
    }
}
