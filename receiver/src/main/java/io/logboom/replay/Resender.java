package io.logboom.replay;

import io.logboom.batch.Chunk;
import io.logboom.encode.Encoder;
import io.logboom.encode.LineEncoder;
import io.logboom.file.FileTarget;
import io.logboom.output.Output;
import io.logboom.record.RecordView;
import io.logboom.spool.SpooledRecord;
import io.logboom.spool.Spools;
import io.logboom.stats.OutputStats;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Offers encoded records to one running output, as a lane would. One thread's own. */
final class Resender {
    private final String name;
    private final Output output;
    private final long refusedBefore;
    private final RecordView unused = new RecordView();
    private Chunk chunk;
    private long records;

    Resender(String name, Output output) {
        this.name = name;
        this.output = output;
        this.refusedBefore = refusedSoFar();
        this.chunk = output.ring().emptyChunk();
    }

    long records() {
        return records;
    }

    void add(SpooledRecord record) throws IOException {
        Encoder value = (out, _) -> out.append(record.value());
        Encoder encoder =
                output.target() instanceof FileTarget file ? new LineEncoder(value, file.escapesLineFeeds()) : value;
        encoder.append(chunk.values(), unused);
        record.endIn(chunk);
        records++;
        if (chunk.usedBytes() >= output.ring().chunkBytes()) {
            offer();
        }
    }

    private void offer() throws IOException {
        while (output.ring().isFull()) {
            requireOpen();
            output.ring().awaitRoom();
        }
        requireOpen();
        output.offer(chunk);
        chunk = output.ring().emptyChunk();
    }

    private void requireOpen() throws IOException {
        if (output.closed().isDone()) {
            throw new IOException("the output %s was stopped or reloaded meanwhile".formatted(name));
        }
    }

    /** Returns once all that was added is synced: in the output's spool or file, or among the dead letters again. */
    void sync() throws IOException {
        if (!chunk.isEmpty()) {
            offer();
        }
        CompletableFuture<Void> synced = output.sync();
        try {
            CompletableFuture.anyOf(synced, output.closed()).join();
        } catch (CompletionException e) {
            throw new IOException("the output %s could not sync".formatted(name), e);
        }
        if (!synced.isDone()) {
            requireOpen();
        }
    }

    /** Waits for as long as the output is delivering, and says what became of the records. */
    String outcome(Progress progress) throws IOException {
        OutputStats stats = output.stats();
        long taken = stats.taken();
        while (Spools.settled(stats) < taken
                && !stats.isFailing()
                && !output.closed().isDone()) {
            progress.show(() -> "%s: %d records still to be delivered".formatted(name, taken - Spools.settled(stats)));
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
        }
        long refused = refusedSoFar() - refusedBefore;
        return "Replayed %d records to %s.".formatted(records, name)
                + (refused > 0 ? " It refused %d, which are dead letters again.".formatted(refused) : "")
                + (Spools.settled(stats) < taken ? " It cannot deliver now, so they wait in its spool." : "");
    }

    private long refusedSoFar() {
        return output.stats().dropped().getOrDefault("dead_letter", 0L);
    }
}
