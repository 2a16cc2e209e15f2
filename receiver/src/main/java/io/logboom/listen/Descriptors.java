package io.logboom.listen;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * How many file descriptors connections may take. The outputs must never lack one: an output that cannot open its file
 * pauses the very lanes that would have to close a connection. Thread-safe.
 */
final class Descriptors {
    /** {@code leaving} connections may be on their way out, beyond the staying ones, before accepting waits for them. */
    record Allowance(int staying, int leaving) {}

    private static final int SPARES = 16;
    private static final long SHORTAGE_NANOS = TimeUnit.MINUTES.toNanos(1);
    private static final Allowance USUAL = usual(limit());

    /** Held for the day that descriptors run out all the same, as they do when the whole system has none left. */
    private static final List<FileChannel> spares = new ArrayList<>();

    private static Allowance allowance = USUAL;
    private static long shortageEndsNanos = System.nanoTime();

    private Descriptors() {}

    private static int limit() {
        try {
            String limits = Files.readString(Path.of("/proc/self/limits"));
            int name = limits.indexOf("Max open files");
            return Integer.parseInt(limits.substring(name).split(" +", 5)[3]);
        } catch (IOException e) {
            // Not Linux. A failed accept makes room all the same.
            return 1 << 20;
        }
    }

    /** Keeps a reserve for output files, spools, Kafka and the run time. */
    private static Allowance usual(int limit) {
        int reserve = Math.min(Math.min(2048, 128 + limit / 4), limit / 4 * 3);
        return new Allowance(limit - reserve, reserve / 8);
    }

    static synchronized Allowance allowance() {
        if (spares.size() < SPARES && System.nanoTime() - shortageEndsNanos >= 0) {
            try {
                while (spares.size() < SPARES) {
                    spares.add(FileChannel.open(Path.of("/dev/null")));
                }
                allowance = USUAL;
            } catch (IOException e) {
                ranOut(allowance.staying);
            }
        }
        return allowance;
    }

    /** Gives the spares to whoever needs them, and for a while lets connections take no more than they have. */
    static synchronized void ranOut(int connections) {
        allowance = new Allowance(Math.max(1, connections), SPARES / 4);
        shortageEndsNanos = System.nanoTime() + SHORTAGE_NANOS;
        while (!spares.isEmpty()) {
            try {
                spares.removeLast().close();
            } catch (IOException e) {
                // The descriptor is free even so.
            }
        }
    }
}
