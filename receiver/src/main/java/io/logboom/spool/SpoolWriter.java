package io.logboom.spool;

import static java.util.Objects.requireNonNull;

import io.logboom.batch.Chunk;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Appends chunks to a spool. A call that throws may be made again.
 *
 * <p>Invariant: every segment but the last is synced, and what is unsynced in the last is also in the ledger's tail. So
 * after a failed sync it can be written again, and a reader that keeps up never reads the disk.
 *
 * <p>Threads: one.
 */
final class SpoolWriter implements Closeable {
    private final Folder folder;
    private final Ledger ledger;
    private final long segmentBytes;
    private ByteBuf tailMemory;
    private Folder.@Nullable Handle file;
    private long segment;
    private long size;
    private long syncedSize;
    private boolean mustRewrite;

    SpoolWriter(Folder folder, Ledger ledger, long segmentBytes, int tailBytes) {
        this.folder = folder;
        this.ledger = ledger;
        this.segmentBytes = segmentBytes;
        this.tailMemory = Unpooled.directBuffer(tailBytes);
        ledger.tail = tailMemory.nioBuffer(0, tailBytes);
    }

    /** Starts a new segment if the chunk needs one. What an earlier process wrote is never appended to. */
    void prepareFor(Chunk chunk) throws IOException {
        if (file == null || (size > Segment.HEADER_BYTES && size + Frame.lengthOf(chunk) > segmentBytes)) {
            sync();
            closeSegment();
            startSegment();
        }
    }

    private void startSegment() throws IOException {
        long first = ledger.end;
        // One of this name holds no whole record.
        ledger.forget(first);
        folder.delete(Segment.name(first));
        Folder.Handle created = folder.openToWrite(Segment.name(first));
        try {
            created.write(Segment.header(), 0);
            created.sync();
            folder.sync();
        } catch (IOException e) {
            created.close();
            throw e;
        }
        file = created;
        segment = first;
        size = Segment.HEADER_BYTES;
        syncedSize = size;
        synchronized (ledger) {
            ledger.setSize(segment, size);
            ledger.tailOffset = size;
        }
    }

    void append(Chunk chunk) throws IOException {
        prepareFor(chunk);
        int length = Frame.lengthOf(chunk);
        if (size - ledger.tailOffset + length > ledger.tail.capacity()) {
            sync();
            emptyTail(length);
        }
        // The reader looks only at the part of the tail that the ledger's size covers.
        ByteBuffer frame = ledger.tail.slice((int) (size - ledger.tailOffset), length);
        Frame.put(frame, chunk, ledger.end, Segment.place(segment, size));
        requireNonNull(file).write(frame.flip(), size);
        size += length;
        synchronized (ledger) {
            ledger.setSize(segment, size);
            ledger.end += chunk.count();
        }
    }

    private void emptyTail(int neededBytes) {
        synchronized (ledger) {
            ledger.tailOffset = size;
            if (neededBytes > ledger.tail.capacity()) {
                tailMemory.release();
                tailMemory = Unpooled.directBuffer(neededBytes);
                ledger.tail = tailMemory.nioBuffer(0, neededBytes);
            }
        }
    }

    boolean isSynced() {
        return syncedSize == size;
    }

    void sync() throws IOException {
        if (isSynced()) {
            return;
        }
        Folder.Handle open = requireNonNull(file);
        if (mustRewrite) {
            // The kernel calls pages clean that it failed to write, so a retried sync would prove nothing.
            open.write(
                    ledger.tail.slice((int) (syncedSize - ledger.tailOffset), (int) (size - syncedSize)), syncedSize);
        }
        mustRewrite = true;
        open.sync();
        mustRewrite = false;
        syncedSize = size;
    }

    private void closeSegment() throws IOException {
        Folder.Handle open = file;
        file = null;
        if (open != null) {
            open.close();
        }
    }

    /** Does not sync. */
    @Override
    public void close() throws IOException {
        synchronized (ledger) {
            ledger.tailOffset = Long.MAX_VALUE;
            tailMemory.release();
        }
        closeSegment();
    }
}
