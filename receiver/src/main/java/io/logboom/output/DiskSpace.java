package io.logboom.output;

import io.logboom.config.Values;
import io.logboom.route.Route;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/**
 * Keeps a reserve free on the disk under a folder: 256 MiB, or 5% of a smaller disk. Dead letters may take half of it.
 * One thread's own.
 */
public final class DiskSpace {
    private static final long RESERVE_BYTES = 256L << 20;
    private static final long TRUST_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final Path folder;
    private final int shares;
    /** What may be written before the disk is asked again. */
    private long allowanceBytes;

    private long askedNanos;

    public DiskSpace(Path folder, String output) {
        this.folder = folder;
        // A spool on a full disk drains only while what Kafka refuses can be written somewhere.
        this.shares = output.equals(Route.DEAD_LETTERS) ? 2 : 1;
    }

    /** Call before each write. Throws if the disk is into its reserve. */
    public void claim(long bytes) throws IOException {
        long now = System.nanoTime();
        if (allowanceBytes < bytes || now - askedNanos > TRUST_NANOS) {
            File disk = folder.toFile();
            long total = disk.getTotalSpace();
            long reserve = Math.min(RESERVE_BYTES, total / 20) / shares;
            long free = disk.getUsableSpace();
            askedNanos = now;
            // A file system that gives no size is left to report its own errors.
            allowanceBytes = total == 0 ? Long.MAX_VALUE : free - reserve;
            if (allowanceBytes < 0) {
                throw new IOException("the disk is full (%s free, and %s are kept in reserve). Free some space"
                        .formatted(Values.sizeText(free), Values.sizeText(reserve)));
            }
        }
        allowanceBytes -= bytes;
    }
}
