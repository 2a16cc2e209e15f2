package io.logboom.spool;

import io.logboom.batch.Chunk;
import io.logboom.time.Moment;
import java.time.Instant;
import java.util.Arrays;

/** One encoded record, copied out of its chunk. For the rare paths: dead letters, dumps and replays. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record SpooledRecord(byte[] destination, byte[] key, byte[] value, Instant timestamp, long receivedMicros) {
    public static SpooledRecord of(Chunk chunk, int record) {
        byte[] names = chunk.names().array();
        return new SpooledRecord(
                Arrays.copyOfRange(names, chunk.destinationStart(record), chunk.destinationEnd(record)),
                Arrays.copyOfRange(names, chunk.destinationEnd(record), chunk.keyEnd(record)),
                Arrays.copyOfRange(chunk.values().array(), chunk.valueStart(record), chunk.valueEnd(record)),
                Instant.ofEpochSecond(chunk.timestampSeconds(record), chunk.timestampNanos(record)),
                chunk.receivedMicros(record));
    }

    public void appendTo(Chunk chunk) {
        chunk.values().append(value);
        endIn(chunk);
    }

    /** Appends all but the value, which the caller has. */
    public void endIn(Chunk chunk) {
        chunk.names().append(destination);
        int destinationEnd = chunk.names().length();
        chunk.names().append(key);
        Moment moment = new Moment();
        moment.set(timestamp.getEpochSecond(), timestamp.getNano(), false);
        chunk.endRecord(destinationEnd, moment, receivedMicros);
    }
}
