package io.logboom.spool;

import java.util.Map;
import java.util.TreeMap;

/** The numbers of the records that need not be sent again: all below the cursor, and some runs beyond it. */
final class Confirmed {
    private long cursor;
    /** From start to end. They touch neither each other nor the cursor. */
    private final TreeMap<Long, Long> runs = new TreeMap<>();

    long cursor() {
        return cursor;
    }

    Map<Long, Long> runs() {
        return runs;
    }

    /** The number after the highest that is confirmed. */
    long end() {
        return runs.isEmpty() ? cursor : runs.lastEntry().getValue();
    }

    void add(long from, long to) {
        if (from >= to) {
            return;
        }
        long start = from;
        long end = to;
        for (var run = runs.floorEntry(end); run != null && run.getValue() >= start; run = runs.floorEntry(end)) {
            start = Math.min(start, run.getKey());
            end = Math.max(end, run.getValue());
            runs.remove(run.getKey());
        }
        if (start <= cursor) {
            cursor = Math.max(cursor, end);
        } else {
            runs.put(start, end);
        }
    }

    /** The first record from this one on that is not confirmed. */
    long nextOpen(long from) {
        var run = runs.floorEntry(from);
        return Math.max(from, run == null ? cursor : run.getValue());
    }

    /** The first confirmed record after an open one, or {@code limit} if that comes sooner. */
    long endOfOpen(long open, long limit) {
        Long next = runs.higherKey(open);
        return next == null ? limit : Math.min(next, limit);
    }

    long countOpen(long from, long to) {
        long count = 0;
        for (long open = nextOpen(from); open < to; open = nextOpen(endOfOpen(open, to))) {
            count += endOfOpen(open, to) - open;
        }
        return count;
    }
}
