package io.logboom.packet;

import io.logboom.batch.Chunk;
import io.logboom.bytes.Bytes;
import io.logboom.bytes.Words;
import io.logboom.time.Moment;

/**
 * Complete packets, each a record of one chunk, and for each the records that it is the first to hold. Those are
 * numbered through all packets, and called its entries. Reused.
 */
public final class Packets {
    private static final int TAG = 0;
    private static final int START = 8;
    private static final int END = 12;
    private static final int ENTRY_BYTES = 16;

    private final Chunk chunk = new Chunk();
    private final Bytes entries = new Bytes();
    /** For each packet, the number of the entry after its last. */
    private final Bytes entryEnds = new Bytes();

    public Chunk chunk() {
        return chunk;
    }

    /** {@code packet} may also be the count of packets. */
    public int firstEntry(int packet) {
        return packet == 0 ? 0 : Words.getInt(entryEnds.array(), (packet - 1) * Integer.BYTES);
    }

    /** What was passed with the record. */
    public long tag(int entry) {
        return Words.getLong(entries.array(), entry * ENTRY_BYTES + TAG);
    }

    /** Where the record starts in the chunk's values. */
    public int start(int entry) {
        return Words.getInt(entries.array(), entry * ENTRY_BYTES + START);
    }

    public int end(int entry) {
        return Words.getInt(entries.array(), entry * ENTRY_BYTES + END);
    }

    public void clear() {
        chunk.clear();
        entries.clear();
        entryEnds.clear();
    }

    /** The record has just been appended to the chunk's values. */
    void addEntry(long tag, int start) {
        byte[] target = entries.reserve(ENTRY_BYTES);
        int at = entries.length();
        Words.putLong(target, at + TAG, tag);
        Words.putInt(target, at + START, start);
        Words.putInt(target, at + END, chunk.values().length());
        entries.setLength(at + ENTRY_BYTES);
    }

    void endPacket(int destinationEnd, Moment timestamp, long receivedMicros) {
        chunk.endRecord(destinationEnd, timestamp, receivedMicros);
        Words.putInt(entryEnds.reserve(Integer.BYTES), entryEnds.length(), entries.length() / ENTRY_BYTES);
        entryEnds.setLength(entryEnds.length() + Integer.BYTES);
    }
}
