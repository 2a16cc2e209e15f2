package io.logboom.spool;

import io.logboom.batch.Chunk;
import io.logboom.config.Values;
import io.logboom.log.OperatorException;
import io.logboom.stats.OutputStats;
import java.io.Flushable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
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

    /** Refuses a name that no spool has. */
    public static Path existingFolder(Path dataDir, String name) throws IOException, OperatorException {
        List<String> names = names(dataDir);
        if (!names.contains(name)) {
            throw OperatorException.usage("there is no spool \"%s\" in %s. %s"
                    .formatted(
                            name,
                            root(dataDir),
                            names.isEmpty() ? "There is none at all" : "Use one of: " + String.join(", ", names)));
        }
        return folder(dataDir, name);
    }

    public static boolean isSpool(Path folder) throws IOException {
        return Files.exists(folder.resolve(CursorFile.NAME))
                || !Segment.list(new DiskFolder(folder)).isEmpty();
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

    /**
     * Shows the waiting records until the visitor returns false, and tells {@code damage} of those it cannot. Writes
     * nothing. The spool may be in use.
     */
    public static void read(Path folder, Predicate<Chunk> visitor, Consumer<String> damage) throws IOException {
        DiskFolder disk = new DiskFolder(folder);
        SpoolReader.DamageListener listener = (segment, offset, _, records) -> {
            // One that has gone was delivered meanwhile.
            if (Files.exists(folder.resolve(segment))) {
                damage.accept("%d records are damaged at byte %d of %s".formatted(records, offset, segment));
            }
        };
        try (SpoolReader reader = new SpoolReader(disk, new Ledger(disk), listener)) {
            Chunk chunk = new Chunk();
            boolean wanted = true;
            while (wanted && reader.read(chunk) != SpoolReader.NOTHING) {
                wanted = visitor.test(chunk);
            }
        }
    }

    /** Empties and removes a spool, unless it is in use. Records are removed once {@code sync} has returned after their visit. */
    public static void drain(Path folder, Visitor visitor, Flushable sync, Consumer<String> damage) throws IOException {
        Spool.LossListener losses = (records, where) -> damage.accept(records + " records are damaged. " + where);
        try (Claim _ = Claim.of(folder)) {
            empty(folder, visitor, sync, losses);
        }
    }

    private static void empty(Path folder, Visitor visitor, Flushable sync, Spool.LossListener losses)
            throws IOException {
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
        if (summary(folder).damagedFiles() == 0) {
            Files.delete(folder.resolve(CursorFile.NAME));
            // Stays if someone has put other files there.
            folder.toFile().delete();
        }
    }

    /** How many of an output's records have been delivered or dropped. */
    public static long settled(OutputStats stats) {
        return stats.delivered()
                + stats.dropped().values().stream().mapToLong(count -> count).sum();
    }
}
