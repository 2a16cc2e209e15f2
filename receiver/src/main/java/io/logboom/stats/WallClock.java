package io.logboom.stats;

import java.time.Instant;

/** The time of day, for stamps and latencies. Timers use {@link System#nanoTime} instead. */
public final class WallClock {
    private WallClock() {}

    public static long micros() {
        Instant now = Instant.now();
        return now.getEpochSecond() * 1_000_000 + now.getNano() / 1000;
    }
}
