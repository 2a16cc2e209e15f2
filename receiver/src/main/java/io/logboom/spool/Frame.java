package io.logboom.spool;

import io.logboom.batch.Chunk;
import io.logboom.bytes.Bytes;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The header of one chunk in a segment. The chunk's index, names and values follow it.
 *
 * @param first the number of its first record
 */
record Frame(long first, int count, int indexBytes, int namesBytes, int valuesBytes, int checksum) {
    static final int HEADER_BYTES = 36;
    /** Its first byte never occurs in UTF-8. */
    private static final int MARKER = 0xF54C4243;

    static int lengthOf(Chunk chunk) {
        return HEADER_BYTES + chunk.usedBytes();
    }

    /** Puts header and body at the buffer's position. {@code place} is from {@link Segment#place}. */
    static void put(ByteBuffer out, Chunk chunk, long first, long place) {
        int start = out.position();
        out.position(start + HEADER_BYTES);
        for (Bytes part : List.of(chunk.index(), chunk.names(), chunk.values())) {
            out.put(part.array(), 0, part.length());
        }
        ByteBuffer header =
                out.slice(start, HEADER_BYTES).putInt(MARKER).putLong(first).putInt(chunk.count());
        header.putInt(chunk.index().length())
                .putInt(chunk.names().length())
                .putInt(chunk.values().length());
        header.putInt(checksum(out.slice(start + HEADER_BYTES, chunk.usedBytes())));
        header.putInt(headerChecksum(out, start, place));
    }

    /** Null if no sound header starts there. */
    static @Nullable Frame at(ByteBuffer in, int start, long place) {
        if (in.getInt(start) != MARKER || in.getInt(start + HEADER_BYTES - 4) != headerChecksum(in, start, place)) {
            return null;
        }
        ByteBuffer header = in.slice(start + 4, HEADER_BYTES - 4);
        return new Frame(
                header.getLong(), header.getInt(), header.getInt(), header.getInt(), header.getInt(), header.getInt());
    }

    /** Mixed with the place, so that a header inside a record, or in a stale disk block, is not taken for one. */
    private static int headerChecksum(ByteBuffer in, int start, long place) {
        return checksum(in.slice(start, HEADER_BYTES - 4)) ^ Long.hashCode(place);
    }

    /** The CRC32C of what remains in the buffer, which it consumes. */
    static int checksum(ByteBuffer bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        return (int) crc.getValue();
    }

    /** The number after its last record's. */
    long end() {
        return first + count;
    }

    int bodyBytes() {
        return indexBytes + namesBytes + valuesBytes;
    }

    /** Replaces the chunk's contents with the body that starts there. */
    void copyBody(ByteBuffer in, int start, Chunk into) {
        into.clear();
        copy(in, start, indexBytes, into.index());
        copy(in, start + indexBytes, namesBytes, into.names());
        copy(in, start + indexBytes + namesBytes, valuesBytes, into.values());
    }

    private static void copy(ByteBuffer in, int start, int length, Bytes into) {
        in.get(start, into.reserve(length), 0, length);
        into.setLength(length);
    }
}
