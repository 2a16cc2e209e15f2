package io.logboom.packet;

import io.logboom.batch.Chunk;
import io.logboom.bytes.Bytes;
import io.logboom.bytes.Words;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;

/** A reused view of one record in a batch, where it lies behind a header of its own. */
final class Member implements Comparable<Member> {
    private static final int LENGTH = 0;
    private static final int NANOS = 4;
    private static final int SECONDS = 8;
    private static final int TAG = 16;
    private static final int HEADER_BYTES = 24;

    long seconds;
    int nanos;
    long tag;
    /** False for one that the packet only repeats. */
    boolean isNew;

    private ByteBuf batch = Unpooled.EMPTY_BUFFER;
    private int start;
    private int length;

    /** Replaces {@code out} with the record as a batch holds it. */
    static void encode(Bytes out, Chunk chunk, int record, long tag) {
        out.clear();
        byte[] header = out.reserve(HEADER_BYTES);
        Words.putInt(header, LENGTH, chunk.valueEnd(record) - chunk.valueStart(record));
        Words.putInt(header, NANOS, chunk.timestampNanos(record));
        Words.putLong(header, SECONDS, chunk.timestampSeconds(record));
        Words.putLong(header, TAG, tag);
        out.setLength(HEADER_BYTES);
        out.append(chunk.values().array(), chunk.valueStart(record), chunk.valueEnd(record));
    }

    /** Returns where the next one lies. */
    int pointAt(ByteBuf bytes, int at, boolean isNew) {
        this.batch = bytes;
        this.isNew = isNew;
        length = bytes.getIntLE(at + LENGTH);
        nanos = bytes.getIntLE(at + NANOS);
        seconds = bytes.getLongLE(at + SECONDS);
        tag = bytes.getLongLE(at + TAG);
        start = at + HEADER_BYTES;
        return start + length;
    }

    void appendTo(Bytes out) {
        batch.getBytes(start, out.reserve(length), out.length(), length);
        out.setLength(out.length() + length);
    }

    @Override
    public int compareTo(Member other) {
        return seconds == other.seconds ? Integer.compare(nanos, other.nanos) : Long.compare(seconds, other.seconds);
    }
}
