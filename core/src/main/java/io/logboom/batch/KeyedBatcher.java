package io.logboom.batch;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import org.jspecify.annotations.Nullable;

/**
 * Gathers records by key, so that many keys still make large writes. A batch leaves when its owner sends it, when it is
 * old, or when it is the oldest and memory is short. Records keep their order within a key.
 *
 * <p>Threads: one. Times are in any one unit that the caller likes.
 */
public final class KeyedBatcher<B extends Batch> {
    /** Takes a batch that leaves. The bytes are released when it returns, unless it retains them. */
    @FunctionalInterface
    public interface Receiver<B> {
        void send(B batch, ByteBuf bytes);
    }

    private final ByteBufAllocator allocator;
    private final long maxHeldBytes;
    private final Receiver<B> receiver;
    // The open batches, linked in the order of their first records.
    private @Nullable Batch oldest;
    private @Nullable Batch newest;
    private long heldBytes;

    public KeyedBatcher(ByteBufAllocator allocator, long maxHeldBytes, Receiver<B> receiver) {
        this.allocator = allocator;
        this.maxHeldBytes = maxHeldBytes;
        this.receiver = receiver;
    }

    /** Adds one record. This or any other batch may leave before it returns. */
    public void add(B batch, byte[] record, int start, int end, long now) {
        int length = end - start;
        ByteBuf bytes = batch.bytes;
        if (bytes == null) {
            bytes = open(batch, length, now);
        } else if (bytes.writableBytes() < length) {
            heldBytes -= bytes.capacity();
            bytes.capacity(2 * (bytes.writerIndex() + length));
            heldBytes += bytes.capacity();
        }
        bytes.writeBytes(record, start, length);
        batch.records++;
        while (heldBytes > maxHeldBytes) {
            send(requireNonNull(oldest()));
        }
    }

    private ByteBuf open(Batch batch, int length, long now) {
        ByteBuf bytes = allocator.directBuffer(Math.max(length, batch.lastLength + batch.lastLength / 4));
        heldBytes += bytes.capacity();
        batch.bytes = bytes;
        batch.openedAt = now;
        batch.older = newest;
        if (newest == null) {
            oldest = batch;
        } else {
            newest.newer = batch;
        }
        newest = batch;
        return bytes;
    }

    /** Does nothing if the batch is not open. */
    public void send(B batch) {
        ByteBuf bytes = batch.bytes;
        if (bytes == null) {
            return;
        }
        unlink(batch);
        heldBytes -= bytes.capacity();
        batch.lastLength = bytes.writerIndex();
        try {
            receiver.send(batch, bytes);
        } finally {
            bytes.release();
            batch.bytes = null;
            batch.records = 0;
        }
    }

    private void unlink(Batch batch) {
        if (batch.older == null) {
            oldest = batch.newer;
        } else {
            batch.older.newer = batch.newer;
        }
        if (batch.newer == null) {
            newest = batch.older;
        } else {
            batch.newer.older = batch.older;
        }
        batch.older = null;
        batch.newer = null;
    }

    /** Sends the oldest batches, as long as they were opened at or before the time. */
    public void sendOpenedBy(long time) {
        for (B batch = oldest(); batch != null && batch.openedAt - time <= 0; batch = oldest()) {
            send(batch);
        }
    }

    public void sendAll() {
        for (B batch = oldest(); batch != null; batch = oldest()) {
            send(batch);
        }
    }

    @SuppressWarnings("unchecked") // Only add() links batches.
    public @Nullable B oldest() {
        return (B) oldest;
    }

    public long heldBytes() {
        return heldBytes;
    }
}
