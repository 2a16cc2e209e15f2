package io.logboom.log;

import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Warnings that senders can cause at will: a few get through, and the next one counts the rest. Thread-safe. */
public final class ThrottledLog {
    private static final int LINES_PER_PERIOD = 5;
    private static final long PERIOD_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final Logger log;
    private long periodStart = System.nanoTime();
    private int lines;
    private long heldBack;

    public ThrottledLog(Class<?> owner) {
        log = LoggerFactory.getLogger(owner);
    }

    public synchronized void warn(Supplier<String> message) {
        long now = System.nanoTime();
        if (now - periodStart >= PERIOD_NANOS) {
            periodStart = now;
            lines = 0;
        }
        if (lines == LINES_PER_PERIOD) {
            heldBack++;
            return;
        }
        lines++;
        log.warn("{}{}", message.get(), heldBack == 0 ? "" : " (" + heldBack + " more like this were not logged)");
        heldBack = 0;
    }
}
