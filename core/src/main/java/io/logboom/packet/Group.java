package io.logboom.packet;

import io.logboom.batch.Batch;
import io.logboom.batch.Chunk;
import io.logboom.bytes.Bytes;
import io.logboom.bytes.Words;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;

/** What is held for one key at one destination: its open batch, its previous one, or both. */
final class Group extends Batch {
    /** Its own objects, those of its buffers, and its places in the packer's tables. */
    private static final int OBJECT_BYTES = 320;

    ByteBuf previous = Unpooled.EMPTY_BUFFER;
    // What each batch adds to a packet.
    int previousBytes;
    int newBytes;

    // As they were at the open batch's first record.
    long receivedMicros;
    long takenBytes;

    long completedAt;

    Group(Bytes name) {
        super(name.array(), 0, name.length());
    }

    /** Replaces {@code out} with the name of the record's group: its destination's length, that, and its key. */
    static void name(Bytes out, Chunk chunk, int record) {
        int start = chunk.destinationStart(record);
        out.clear();
        Words.putInt(out.reserve(Integer.BYTES), 0, chunk.destinationEnd(record) - start);
        out.setLength(Integer.BYTES);
        out.append(chunk.names().array(), start, chunk.keyEnd(record));
    }

    /** Appends destination and key, and returns where the first ends. */
    int appendNames(Bytes out) {
        int destinationEnd = out.length() + Words.getInt(key(), 0);
        out.append(key(), Integer.BYTES, key().length);
        return destinationEnd;
    }

    /** The memory that it takes besides its records. */
    int ownBytes() {
        return OBJECT_BYTES + key().length;
    }
}
