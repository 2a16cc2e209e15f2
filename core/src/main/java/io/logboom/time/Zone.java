package io.logboom.time;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import org.jspecify.annotations.Nullable;

/** Turns a device's local time into UTC. Safe to share between threads. */
public final class Zone {
    public static final Zone UTC = new Zone(ZoneOffset.UTC);

    /** Local seconds {@code [from, to)} that share one offset. */
    private record Span(long from, long to, int offsetSeconds) {}

    private final ZoneRules rules;
    // Racy on purpose: a span is immutable, and any thread's is right.
    private Span lastUsed = new Span(0, 0, 0);

    public Zone(ZoneId id) {
        rules = id.getRules();
    }

    /** An hour that happens twice is read as its first run, and a skipped one with the offset before it. */
    long toEpochSeconds(long localSeconds) {
        Span span = lastUsed;
        if (localSeconds < span.from || localSeconds >= span.to) {
            span = spanAround(localSeconds);
            lastUsed = span;
        }
        return localSeconds - span.offsetSeconds;
    }

    private Span spanAround(long localSeconds) {
        LocalDateTime local = LocalDateTime.ofEpochSecond(localSeconds, 0, ZoneOffset.UTC);
        ZoneOffsetTransition within = rules.getTransition(local);
        ZoneOffset offset = rules.getOffset(local);
        Instant instant =
                within == null ? local.toInstant(offset) : within.getInstant().minusSeconds(1);
        return new Span(
                takesEffect(rules.previousTransition(instant.plusSeconds(1)), Long.MIN_VALUE),
                takesEffect(rules.nextTransition(instant), Long.MAX_VALUE),
                offset.getTotalSeconds());
    }

    private static long takesEffect(@Nullable ZoneOffsetTransition transition, long otherwise) {
        if (transition == null) {
            return otherwise;
        }
        return transition.toEpochSecond()
                + Math.max(
                        transition.getOffsetBefore().getTotalSeconds(),
                        transition.getOffsetAfter().getTotalSeconds());
    }
}
