package io.logboom.lane;

import java.util.concurrent.TimeUnit;

/**
 * Decides when a lane sleeps between two turns of its loop. Being woken for each record costs far more than the work
 * on it, so a trickle is left to gather in the sockets. Confined to the lane.
 */
final class Naps {
    private static final long SHORTEST_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
    private static final long LONGEST_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    /** Half of a new connection's window, so a sender that waits for room never meets a nap. */
    private static final int BUSY_TURN_BYTES = 32 * 1024;
    /** A nap ends once about this much should have gathered. */
    private static final double GATHER_BYTES = 256 * 1024;

    private long turnBytes;
    private long bytes;
    private long sinceNanos;

    Naps(long nowNanos) {
        sinceNanos = nowNanos;
    }

    void read(int count) {
        turnBytes += count;
        bytes += count;
    }

    /** How long to sleep now that a turn is over; often 0. */
    long nanosAfterTurn(long nowNanos) {
        boolean trickles = turnBytes > 0 && turnBytes < BUSY_TURN_BYTES;
        turnBytes = 0;
        if (!trickles) {
            return 0;
        }
        long nanos = (long)
                Math.min((double) LONGEST_NANOS, (double) (nowNanos - sinceNanos) * GATHER_BYTES / (double) bytes);
        bytes = 0;
        sinceNanos = nowNanos;
        return nanos < SHORTEST_NANOS ? 0 : nanos;
    }
}
