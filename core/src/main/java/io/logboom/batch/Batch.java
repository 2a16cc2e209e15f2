package io.logboom.batch;

import io.logboom.bytes.KeyTable;
import io.netty.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/** The records that one key has gathered. Extended by whatever else is kept per key. */
public class Batch extends KeyTable.Entry {
    // Set while the batch is open; a KeyedBatcher owns them all.
    @Nullable
    ByteBuf bytes;

    int records;
    long openedAt;

    @Nullable
    Batch older;

    @Nullable
    Batch newer;
    /** A key's next batch is likely as large as its last. */
    int lastLength;

    protected Batch(byte[] key, int start, int end) {
        super(key, start, end);
    }

    public final boolean isOpen() {
        return bytes != null;
    }

    public final int records() {
        return records;
    }

    public final int length() {
        return bytes == null ? 0 : bytes.writerIndex();
    }

    /** The time that was passed with its first record. */
    public final long openedAt() {
        return openedAt;
    }
}
