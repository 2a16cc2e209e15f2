package io.logboom.spool;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.NavigableMap;
import java.util.Objects;

/**
 * What a spool holds. Records are numbered from 0, and a segment holds the numbers from its own up to the next one's.
 * Finding this out reads the cursor and the last segment alone, and writes nothing.
 *
 * <p>Threads: a spool's writer and reader share it, and hold its monitor to use its fields.
 */
final class Ledger {
    /** The size of each segment. Of the one being written, only whole chunks count. */
    final NavigableMap<Long, Long> segments;

    final Confirmed confirmed = new Confirmed();
    final boolean cursorWasLost;
    /** The number that the next record will get. */
    long end;
    /** Records before this one have been handed to the reader, or dropped. */
    long unread;
    /** The sum of the segments' sizes. */
    long bytes;
    /** Mirrors the end of the last segment, from {@link #tailOffset}: at least all of it that is not synced. */
    ByteBuffer tail = ByteBuffer.allocate(0);

    long tailOffset = Long.MAX_VALUE;

    Ledger(Folder folder) throws IOException {
        segments = Segment.list(folder);
        cursorWasLost = !CursorFile.read(folder, confirmed) && !segments.isEmpty();
        // The cursor can be ahead of the segments: a record may be confirmed before it is synced.
        end = Math.max(confirmed.end(), segments.isEmpty() ? 0 : endOfLastSegment(folder));
        confirmed.add(0, segments.isEmpty() ? end : segments.firstKey());
        unread = confirmed.cursor();
        bytes = segments.values().stream().mapToLong(size -> size).sum();
    }

    private long endOfLastSegment(Folder folder) throws IOException {
        long size = segments.lastEntry().getValue();
        try (SegmentScanner scanner = new SegmentScanner(folder, segments.lastKey())) {
            long last = scanner.segment();
            while (true) {
                long start = scanner.offset();
                Frame frame = scanner.find(size);
                if (frame == null) {
                    // Less than a header is a torn write. More is a damaged chunk, of at least one record.
                    return size - start < Frame.HEADER_BYTES ? last : last + 1;
                }
                if (!scanner.isWhole(frame, size)) {
                    return frame.first();
                }
                last = frame.end();
                scanner.skip(frame);
            }
        }
    }

    synchronized long waitingRecords() {
        return confirmed.countOpen(0, end);
    }

    synchronized long waitingBytes() {
        return confirmed.cursor() == end ? 0 : bytes;
    }

    synchronized void setSize(long segment, long size) {
        Long before = segments.put(segment, size);
        bytes += size - (before == null ? 0 : before);
    }

    synchronized void forget(long segment) {
        Long size = segments.remove(segment);
        bytes -= size == null ? 0 : size;
    }

    /** The number after a segment's last record. */
    synchronized long endOf(long segment) {
        return Objects.requireNonNullElse(segments.higherKey(segment), end);
    }

    /** Gives up the unread records before this one, and returns how many they were. */
    synchronized long skipTo(long record) {
        long skipped = confirmed.countOpen(unread, record);
        confirmed.add(unread, record);
        unread = Math.max(unread, record);
        return skipped;
    }
}
