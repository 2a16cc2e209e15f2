package io.logboom.spool;

import io.logboom.batch.Chunk;
import io.logboom.config.Values;
import io.logboom.log.Reasons;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * A queue of chunks on disk. Records are read in order, before or after they are synced, and confirmed in any order.
 *
 * <p>Invariant: whatever crashes, a record that was synced and not confirmed is read again after the next opening.
 *
 * <p>Threads: one writes ({@link #writer}, {@link #hasRoomFor}, {@link #dropOldest}), and one reads, confirms and saves.
 */
final class Spool implements Closeable {
    static final String DAMAGED = ".damaged";

    /** Told that records were lost, and in which file their bytes now are. */
    @FunctionalInterface
    interface LossListener {
        void lost(long records, String where);
    }

    final Ledger ledger;
    final SpoolWriter writer;
    private final Folder folder;
    private final long maxBytes;
    private final SpoolReader reader;
    private final CursorFile cursorFile;
    private final LossListener losses;
    private long savedCursor;

    Spool(Folder folder, long maxBytes, int memoryBytes, LossListener losses) throws IOException {
        this.folder = folder;
        this.maxBytes = maxBytes;
        this.losses = losses;
        this.ledger = new Ledger(folder);
        if (!ledger.segments.isEmpty()) {
            // A process that was killed has left it unsynced.
            try (Folder.Handle last = folder.openToRead(Segment.name(ledger.segments.lastKey()))) {
                last.sync();
            }
        }
        this.cursorFile = new CursorFile(folder);
        try {
            cursorFile.writeRuns(ledger.confirmed.runs());
            saveCursor(ledger.confirmed.cursor(), true);
            folder.sync();
        } catch (IOException e) {
            cursorFile.close();
            throw e;
        }
        this.reader = new SpoolReader(folder, ledger, this::setAside);
        this.writer = new SpoolWriter(folder, ledger, Math.min(maxBytes / 16, 32 * Values.MIB), memoryBytes);
    }

    /** The last segment cannot be freed, so while it is the only one there is always room. */
    boolean hasRoomFor(Chunk chunk) throws IOException {
        writer.prepareFor(chunk);
        synchronized (ledger) {
            return ledger.bytes + Frame.lengthOf(chunk) <= maxBytes || ledger.segments.size() == 1;
        }
    }

    /** Deletes the oldest segment, unless it is the last. Returns how many of its records had not been read. */
    long dropOldest() throws IOException {
        synchronized (ledger) {
            if (ledger.segments.size() < 2) {
                return 0;
            }
            long oldest = ledger.segments.firstKey();
            folder.delete(Segment.name(oldest));
            long dropped = ledger.skipTo(ledger.endOf(oldest));
            ledger.forget(oldest);
            return dropped;
        }
    }

    /** See {@link SpoolReader#read}. */
    long read(Chunk into) throws IOException {
        return reader.read(into);
    }

    void confirm(long from, long to) {
        synchronized (ledger) {
            ledger.confirmed.add(from, to);
        }
    }

    /** Writes the cursor, and deletes the segments behind it. Returns whether the cursor had moved. */
    boolean save() throws IOException {
        long cursor;
        List<Long> spent;
        synchronized (ledger) {
            cursor = ledger.confirmed.cursor();
            Long current = ledger.segments.floorKey(cursor);
            spent = current == null
                    ? List.of()
                    : List.copyOf(ledger.segments.headMap(current).keySet());
        }
        boolean moved = cursor != savedCursor;
        if (moved || !spent.isEmpty()) {
            saveCursor(cursor, !spent.isEmpty());
            delete(spent);
        }
        return moved;
    }

    void syncCursor() throws IOException {
        saveCursor(savedCursor, true);
    }

    private void saveCursor(long cursor, boolean sync) throws IOException {
        cursorFile.write(cursor);
        if (sync) {
            cursorFile.sync();
        }
        savedCursor = cursor;
    }

    private void delete(List<Long> segments) throws IOException {
        for (long segment : segments) {
            folder.delete(Segment.name(segment));
            ledger.forget(segment);
        }
    }

    private void setAside(String segment, long offset, ByteBuffer bytes, long records) {
        String name = segment + "-" + offset + DAMAGED;
        try (Folder.Handle copy = folder.openToWrite(name)) {
            copy.write(bytes, 0);
            copy.sync();
            folder.sync();
            losses.lost(records, "What was left of them is in " + name);
        } catch (IOException e) {
            losses.lost(records, "What was left of them in %s could not be kept: %s".formatted(segment, Reasons.of(e)));
        }
    }

    /** Call once the other thread has ended. Saves all that is confirmed, so that none of it is sent again. */
    @Override
    public void close() throws IOException {
        try (cursorFile;
                reader;
                writer) {
            writer.sync();
            saveCursor(ledger.confirmed.cursor(), false);
            cursorFile.writeRuns(ledger.confirmed.runs());
            cursorFile.sync();
            if (ledger.waitingRecords() == 0) {
                delete(List.copyOf(ledger.segments.keySet()));
            }
        }
    }
}
