package io.logboom.bench.traffic;

import java.io.IOException;

/** Sends a corpus to a loopback port. */
public interface Transmitter {
    /** Sends the first {@code count} records, going round and round, and returns when all have left. */
    void send(int port, long count) throws IOException;

    /** How many records to send, where the wanted number would take far too long or tell too little. */
    default long count(long wanted) {
        return wanted;
    }

    /** How many records a receiver that has just started is sent. */
    default long firstCount(long wanted) {
        return count(wanted);
    }
}
