package io.logboom.spool;

import static java.util.Objects.requireNonNull;

import io.logboom.batch.Chunk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** Reads each unconfirmed record of a spool once, in order. It writes nothing. One thread's own. */
final class SpoolReader implements Closeable {
    static final long NOTHING = -1;

    /** Told of each stretch of a segment that held records and cannot be read. */
    @FunctionalInterface
    interface DamageListener {
        void damaged(String segment, long offset, ByteBuffer bytes, long records);
    }

    private final Folder folder;
    private final Ledger ledger;
    private final DamageListener listener;
    private @Nullable SegmentScanner scanner;
    /** A chunk of which only some runs are wanted, and the number of its first record. */
    private final Chunk partial = new Chunk();

    private long partialFirst;

    SpoolReader(Folder folder, Ledger ledger, DamageListener listener) {
        this.folder = folder;
        this.ledger = ledger;
        this.listener = listener;
    }

    /** Fills the chunk with records whose numbers follow each other. Returns the first number, or {@link #NOTHING}. */
    long read(Chunk into) throws IOException {
        while (true) {
            long segment;
            synchronized (ledger) {
                long from = ledger.confirmed.nextOpen(ledger.unread);
                ledger.unread = from;
                if (from >= ledger.end) {
                    return NOTHING;
                }
                if (from < partialFirst + partial.count()) {
                    ledger.unread = ledger.confirmed.endOfOpen(from, partialFirst + partial.count());
                    copy(partial, (int) (from - partialFirst), (int) (ledger.unread - partialFirst), into);
                    return from;
                }
                segment = requireNonNull(ledger.segments.floorKey(from));
                // Under the lock, so that it is not dropped meanwhile.
                open(segment);
            }
            if (scanner == null) {
                lose(segment, 0, ByteBuffer.allocate(0), ledger.endOf(segment));
                continue;
            }
            Frame frame = nextFrame(scanner, into);
            if (frame != null && claim(frame, into)) {
                return frame.first();
            }
        }
    }

    private void open(long segment) throws IOException {
        if (scanner == null || scanner.segment() != segment) {
            close();
            try {
                scanner = new SegmentScanner(folder, segment);
            } catch (NoSuchFileException e) {
                scanner = null;
            }
        }
    }

    /** Returns false, and keeps the chunk for later, unless all its records are wanted. */
    private boolean claim(Frame frame, Chunk chunk) {
        synchronized (ledger) {
            if (ledger.unread == frame.first()
                    && ledger.confirmed.countOpen(frame.first(), frame.end()) == frame.count()) {
                ledger.unread = frame.end();
                return true;
            }
        }
        copy(chunk, 0, chunk.count(), partial);
        partialFirst = frame.first();
        return false;
    }

    /** Takes one step through the segment. Null if that step gave no chunk. */
    private @Nullable Frame nextFrame(SegmentScanner file, Chunk into) throws IOException {
        long start = file.offset();
        long size;
        long segmentEnd;
        long unread;
        synchronized (ledger) {
            size = ledger.segments.getOrDefault(file.segment(), 0L);
            segmentEnd = ledger.endOf(file.segment());
            unread = ledger.unread;
            if (start >= ledger.tailOffset && start < size && file.segment() == ledger.segments.lastKey()) {
                int at = (int) (start - ledger.tailOffset);
                Frame frame = requireNonNull(Frame.at(ledger.tail, at, Segment.place(file.segment(), start)));
                frame.copyBody(ledger.tail, at + Frame.HEADER_BYTES, into);
                file.skip(frame);
                return frame;
            }
            if (ledger.tailOffset < size && file.segment() == ledger.segments.lastKey()) {
                // What the tail holds is not to be trusted on the disk yet.
                size = ledger.tailOffset;
                segmentEnd = firstInTail(file.segment());
            }
        }
        Frame frame = file.find(size);
        if (frame == null || !file.isWhole(frame, size)) {
            skipDamage(file, start, size, segmentEnd);
        } else if (frame.first() > unread) {
            skipDamage(file, start, file.offset(), Math.min(frame.first(), segmentEnd));
        } else if (frame.end() <= unread) {
            file.skip(frame);
        } else {
            boolean sound = file.read(frame, size, into);
            file.skip(frame);
            if (sound) {
                return frame;
            }
            skipDamage(file, start, file.offset(), Math.min(frame.end(), segmentEnd));
        }
        return null;
    }

    private long firstInTail(long segment) {
        return requireNonNull(Frame.at(ledger.tail, 0, Segment.place(segment, ledger.tailOffset)))
                .first();
    }

    private void skipDamage(SegmentScanner file, long start, long end, long nextRecord) throws IOException {
        ByteBuffer bytes = file.bytes(start, Math.max(start, end));
        lose(file.segment(), start, bytes, nextRecord);
    }

    private void lose(long segment, long offset, ByteBuffer bytes, long nextRecord) {
        long lost = ledger.skipTo(nextRecord);
        if (lost > 0) {
            listener.damaged(Segment.name(segment), offset, bytes, lost);
        }
    }

    private static void copy(Chunk source, int from, int to, Chunk into) {
        into.clear();
        for (int i = from; i < to; i++) {
            SpooledRecord.of(source, i).appendTo(into);
        }
    }

    @Override
    public void close() throws IOException {
        SegmentScanner open = scanner;
        scanner = null;
        if (open != null) {
            open.close();
        }
    }
}
