package io.logboom.service;

import io.logboom.config.InputConfig;
import io.logboom.lane.Lanes;
import io.logboom.listen.Listener;
import io.logboom.stats.InputStats;
import java.util.concurrent.CompletableFuture;

/** An input that holds its socket. */
public record RunningInput(InputConfig config, InputStats stats, Lanes lanes, Listener listener) {
    /** Completes once all that it has read is in the rings. */
    CompletableFuture<Void> close(long deadlineNanos) {
        return listener.close(deadlineNanos).thenCompose(_ -> lanes.close());
    }
}
