package io.logboom.batch;

import io.logboom.encode.Encoder;
import io.logboom.record.RecordView;
import org.jspecify.annotations.Nullable;

/** How one output wants its records in a chunk. One thread's own. */
public record ChunkEncoder(
        Encoder value,
        @Nullable Encoder destination,
        @Nullable Encoder key) {
    public void append(Chunk chunk, RecordView record) {
        value.append(chunk.values(), record);
        if (destination != null) {
            destination.append(chunk.names(), record);
        }
        int destinationEnd = chunk.names().length();
        if (key != null) {
            key.append(chunk.names(), record);
        }
        chunk.endRecord(destinationEnd, record.timestamp(), record.received().micros());
    }
}
