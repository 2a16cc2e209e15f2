package io.logboom.output;

import io.logboom.stats.OutputStats;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * What a sink is given.
 *
 * @param memoryBytes how much it may hold
 * @param stopping true once the service is stopping
 */
public record OutputContext(
        String name, long memoryBytes, OutputStats stats, Refusals refusals, BooleanSupplier stopping) {
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    /** Pauses the output's inputs, and waits a moment before the caller tries again. */
    public void waitBecause(String reason) {
        stats.blocked(reason);
        LockSupport.parkNanos(RETRY_NANOS);
    }
}
