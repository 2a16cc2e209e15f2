package io.logboom.batch;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Words;
import io.logboom.time.Moment;

/**
 * Encoded records on their way to one output. Their values lie back to back, so that a file takes them in one write.
 * Each also has a destination (a path or topic), a key, and its two times; the first two may be empty.
 *
 * <p>Threads: one at a time. It is filled by an event loop, handed over a ring, read, and reused.
 */
public final class Chunk {
    // An entry of the index, little-endian. The ends are places in values and names.
    private static final int VALUE_END = 0;
    private static final int DESTINATION_END = 4;
    private static final int KEY_END = 8;
    private static final int TIMESTAMP_NANOS = 12;
    private static final int TIMESTAMP_SECONDS = 16;
    private static final int RECEIVED_MICROS = 24;
    private static final int ENTRY_BYTES = 32;

    private final Bytes values = new Bytes();
    private final Bytes names = new Bytes();
    private final Bytes index = new Bytes();

    /** Each record's value, back to back. */
    public Bytes values() {
        return values;
    }

    /** Each record's destination and then its key, back to back. */
    public Bytes names() {
        return names;
    }

    /** With the values and the names, all that a chunk is. */
    public Bytes index() {
        return index;
    }

    /** Ends a record whose value, destination and key have been appended. */
    public void endRecord(int destinationEnd, Moment timestamp, long receivedMicros) {
        byte[] entries = index.reserve(ENTRY_BYTES);
        int at = index.length();
        Words.putInt(entries, at + VALUE_END, values.length());
        Words.putInt(entries, at + DESTINATION_END, destinationEnd);
        Words.putInt(entries, at + KEY_END, names.length());
        Words.putInt(entries, at + TIMESTAMP_NANOS, timestamp.nanos());
        Words.putLong(entries, at + TIMESTAMP_SECONDS, timestamp.seconds());
        Words.putLong(entries, at + RECEIVED_MICROS, receivedMicros);
        index.setLength(at + ENTRY_BYTES);
    }

    public int count() {
        return index.length() / ENTRY_BYTES;
    }

    public boolean isEmpty() {
        return index.isEmpty();
    }

    public int usedBytes() {
        return values.length() + names.length() + index.length();
    }

    public int heldBytes() {
        return values.capacity() + names.capacity() + index.capacity();
    }

    public void clear() {
        values.clear();
        names.clear();
        index.clear();
    }

    public int valueStart(int record) {
        return record == 0 ? 0 : valueEnd(record - 1);
    }

    public int valueEnd(int record) {
        return intAt(record, VALUE_END);
    }

    public int destinationStart(int record) {
        return record == 0 ? 0 : keyEnd(record - 1);
    }

    /** Also where the key starts. */
    public int destinationEnd(int record) {
        return intAt(record, DESTINATION_END);
    }

    public int keyEnd(int record) {
        return intAt(record, KEY_END);
    }

    public long timestampSeconds(int record) {
        return Words.getLong(index.array(), record * ENTRY_BYTES + TIMESTAMP_SECONDS);
    }

    public int timestampNanos(int record) {
        return intAt(record, TIMESTAMP_NANOS);
    }

    public long receivedMicros(int record) {
        return Words.getLong(index.array(), record * ENTRY_BYTES + RECEIVED_MICROS);
    }

    private int intAt(int record, int offset) {
        return Words.getInt(index.array(), record * ENTRY_BYTES + offset);
    }
}
