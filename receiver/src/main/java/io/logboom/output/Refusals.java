package io.logboom.output;

import io.logboom.batch.Chunk;
import io.logboom.bytes.Bytes;
import io.logboom.log.SafeText;
import io.logboom.log.ThrottledLog;
import io.logboom.stats.OutputStats;
import io.logboom.time.Moment;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * Turns what one output refuses for good into dead letters, which hold all that is needed to send it again.
 * Thread-safe.
 */
public final class Refusals {
    private static final int SEND_AT_BYTES = 256 * 1024;

    private final String outputName;
    private final OutputStats stats;
    private final DeadLetters deadLetters;
    private final ThrottledLog log = new ThrottledLog(Refusals.class);
    private final RecordLines lines;
    private final Moment received = new Moment();
    private @Nullable Chunk chunk;
    private CompletableFuture<Void> synced = CompletableFuture.completedFuture(null);
    private String lastReason = "";

    public Refusals(String outputName, OutputStats stats, DeadLetters deadLetters) {
        this.outputName = outputName;
        this.lines = new RecordLines(outputName);
        this.stats = stats;
        this.deadLetters = deadLetters;
    }

    /** Counts the record as dropped from its output. {@code destination} and {@code key} may be empty. */
    public synchronized void add(String reason, byte[] destination, byte[] key, byte[] value, long receivedMicros) {
        if (!reason.equals(lastReason)) {
            lastReason = reason;
            stats.error(reason);
            log.warn(() -> "Output %s sends records to the dead letters: %s".formatted(outputName, reason));
        }
        stats.dropped("dead_letter", 1);
        if (chunk == null) {
            chunk = deadLetters.emptyChunk();
        }
        Bytes out = chunk.values();
        received.setMicros(receivedMicros);
        lines.append(out, SafeText.of("refused: " + reason), destination, key, value, receivedMicros);
        chunk.endRecord(0, received, receivedMicros);
        if (out.length() >= SEND_AT_BYTES) {
            send();
        }
    }

    /** Hands on what was added. */
    public synchronized void send() {
        if (chunk != null) {
            CompletableFuture<Void> written = deadLetters.write(chunk);
            chunk = null;
            synced = synced.isDone() && !synced.isCompletedExceptionally()
                    ? written
                    : CompletableFuture.allOf(synced, written);
        }
    }

    /** Returns once all that was added is synced. */
    public synchronized void sync() throws IOException {
        send();
        try {
            synced.join();
        } catch (CompletionException e) {
            synced = CompletableFuture.completedFuture(null);
            throw new IOException("the dead letters could not be synced", e);
        }
    }
}
