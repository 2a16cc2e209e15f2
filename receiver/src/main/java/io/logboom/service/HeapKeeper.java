package io.logboom.service;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Keeps the heap in proportion to what is alive. Left to itself, the serial collector grows its old generation up to
 * the maximum heap before it first collects it, and that maximum must allow for any {@code memory} setting.
 */
final class HeapKeeper {
    /** The young generation, and enough besides to make full collections rare. */
    private static final long HEADROOM_BYTES = 64L << 20;

    private static final long LOOK_MILLIS = 250;

    private long limitBytes = HEADROOM_BYTES;

    static void start() {
        ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(
                Thread.ofPlatform().name("heap").daemon().factory());
        var _ = thread.scheduleWithFixedDelay(new HeapKeeper()::look, LOOK_MILLIS, LOOK_MILLIS, TimeUnit.MILLISECONDS);
    }

    void look() {
        if (usedBytes() > limitBytes) {
            System.gc();
            long alive = usedBytes();
            limitBytes = alive + alive / 4 + HEADROOM_BYTES;
        }
    }

    static long usedBytes() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
