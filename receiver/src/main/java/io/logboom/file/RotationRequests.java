package io.logboom.file;

import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Carries requests to rotate from any thread to an output's. */
public final class RotationRequests {
    private final Queue<CompletableFuture<Void>> waiting = new ConcurrentLinkedQueue<>();
    private volatile @Nullable Thread answerer;

    CompletableFuture<Void> add() {
        CompletableFuture<Void> request = new CompletableFuture<>();
        waiting.add(request);
        LockSupport.unpark(answerer);
        return request;
    }

    /** The output's thread. */
    @Nullable
    CompletableFuture<Void> next() {
        answerer = Thread.currentThread();
        return waiting.poll();
    }
}
