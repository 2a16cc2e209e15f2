package io.logboom.bench.race;

import java.io.IOException;

/** Watches where a receiver delivers. */
interface Arrivals extends AutoCloseable {
    /** The marks that were found. */
    record Tally(long marks, long sum) {}

    /** Anything that grows in step with what is delivered, and is cheap to ask. */
    long progress() throws IOException;

    /** Reads what has been delivered since the last reset. */
    Tally tally() throws IOException;

    void reset() throws IOException;

    @Override
    default void close() {}
}
