package io.logboom.bench.traffic;

import java.io.IOException;

/** Sends a corpus to a loopback port. */
public interface Transmitter {
    /** Sends the first {@code count} records, going round and round, and returns when all have left. */
    void send(int port, long count) throws IOException;
}
