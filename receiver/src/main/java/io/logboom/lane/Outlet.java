package io.logboom.lane;

import io.logboom.batch.Chunk;
import io.logboom.batch.ChunkEncoder;
import io.logboom.config.InputConfig;
import io.logboom.output.Output;
import io.logboom.record.RecordSink;
import io.logboom.record.RecordView;
import io.logboom.ring.Ring;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One lane's way into one output: encodes records into a chunk, and offers it to the ring. Confined to the lane. */
final class Outlet implements RecordSink {
    private static final CompletableFuture<Void> NOTHING_TO_SYNC = CompletableFuture.completedFuture(null);

    private final Output output;
    private final Ring ring;
    private final ChunkEncoder encoder;
    private final boolean canSlowSenders;
    private final int fullAtBytes;
    private @Nullable Chunk chunk;
    private boolean used;
    private boolean sentSinceSync;
    private CompletableFuture<Void> lastSync = NOTHING_TO_SYNC;

    Outlet(Output output, InputConfig input) {
        this.output = output;
        this.ring = output.ring();
        this.encoder = output.target().encoder(input.name());
        this.canSlowSenders = input.endpoint().canSlowSenders();
        this.fullAtBytes = ring.chunkBytes();
    }

    @Override
    public void accept(RecordView record) {
        Chunk open = chunk;
        if (open == null) {
            if (!canSlowSenders && ring.isFull()) {
                output.stats().refusedAtTheDoor();
                return;
            }
            open = ring.emptyChunk();
            chunk = open;
        }
        used = true;
        encoder.append(open, record);
        if (open.usedBytes() >= fullAtBytes) {
            send();
        }
    }

    /** Whether it has taken a record since this was last asked. */
    boolean wasUsed() {
        boolean was = used;
        used = false;
        return was;
    }

    boolean holdsRecords() {
        return chunk != null;
    }

    boolean mustWait() {
        return canSlowSenders && (ring.isFull() || output.stats().isBlocked());
    }

    void awaitRoom() {
        ring.awaitRoom();
    }

    /** An output that is behind gains nothing from a nearly empty chunk, which would take a full one's memory. */
    void sendUnlessBacklogged() {
        if (!ring.isBacklogged()) {
            send();
        }
    }

    void send() {
        if (chunk != null) {
            output.offer(chunk);
            chunk = null;
            sentSinceSync = true;
        }
    }

    CompletableFuture<Void> sync() {
        send();
        if (sentSinceSync) {
            sentSinceSync = false;
            lastSync = output.sync();
        } else if (lastSync.isDone()) {
            lastSync = NOTHING_TO_SYNC;
        }
        return lastSync;
    }
}
