package io.logboom.output;

import static java.util.Objects.requireNonNull;

import io.logboom.batch.Chunk;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The way from other outputs' threads into the dead letters' output, which a reload may replace. Thread-safe. */
public final class DeadLetters {
    private @Nullable Output output;

    public static Path folderIn(Path dataDir) {
        return dataDir.resolve("dead-letter");
    }

    /** Nothing is offered to the former output once this returns. */
    public synchronized void switchTo(Output next) {
        output = next;
    }

    /** Waits for room. The result completes once the chunk is synced. */
    CompletableFuture<Void> write(Chunk chunk) {
        while (current().ring().isFull()) {
            current().ring().awaitRoom();
        }
        synchronized (this) {
            current().offer(chunk);
            return current().sync();
        }
    }

    Chunk emptyChunk() {
        return current().ring().emptyChunk();
    }

    private synchronized Output current() {
        return requireNonNull(output);
    }
}
