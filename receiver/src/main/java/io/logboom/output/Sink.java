package io.logboom.output;

import io.logboom.batch.Chunk;
import java.io.IOException;

/**
 * An open target. Only its output's thread calls it. A sink that cannot write waits and tries again within the call,
 * which is what pauses the inputs; it reports what becomes of each record to its {@link OutputStats}.
 */
public interface Sink {
    long IDLE = Long.MAX_VALUE;

    /** The chunk is reused when this returns. */
    void write(Chunk chunk);

    /** Does what is due, and returns the nanoseconds until more is, or {@link #IDLE}. */
    default long tick(long nowNanos) {
        return IDLE;
    }

    /** Returns once all that was written would survive a power cut. */
    default void sync() throws IOException {}

    /** A reload asks for this. */
    default void reopen() {}

    /** The one call that any thread may make: {@link #close} will follow once the ring is empty. */
    default void willClose() {}

    /** Writes and syncs what it holds. */
    default void close() throws IOException {}
}
