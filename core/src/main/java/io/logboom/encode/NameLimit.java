package io.logboom.encode;

import io.netty.util.collection.LongObjectHashMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/**
 * Bounds how many paths or topics senders can make: {@code max} sets of values in all, and half of that from one source.
 * Shared by the threads that feed one output; each asks only when its own cache does not know a set.
 */
public final class NameLimit {
    private static final long FORGET_AFTER_HOURS = 24;

    private static final class Admitted {
        final String source;
        long lastHour;

        Admitted(String source) {
            this.source = source;
        }
    }

    private final int max;
    private final LongAdder overflowed = new LongAdder();
    private final LongObjectHashMap<Admitted> sets = new LongObjectHashMap<>();
    private final Map<String, Integer> countBySource = new HashMap<>();
    private long sweptHour;

    public NameLimit(int max) {
        this.max = max;
    }

    /** How many records went to {@code _overflow}. */
    public long overflowed() {
        return overflowed.sum();
    }

    /** Whether the set of values with this hash may have a name of its own. */
    synchronized boolean admit(long hash, String source, long epochHour) {
        if (epochHour != sweptHour) {
            sweptHour = epochHour;
            forgetIdle(epochHour - FORGET_AFTER_HOURS);
        }
        Admitted set = sets.get(hash);
        if (set == null) {
            if (sets.size() >= max || countBySource.getOrDefault(source, 0) >= Math.ceilDiv(max, 2)) {
                overflowed.increment();
                return false;
            }
            set = new Admitted(source);
            sets.put(hash, set);
            countBySource.merge(source, 1, Integer::sum);
        }
        set.lastHour = epochHour;
        return true;
    }

    private void forgetIdle(long beforeHour) {
        for (long hash : List.copyOf(sets.keySet())) {
            Admitted set = sets.get(hash);
            if (set.lastHour < beforeHour) {
                sets.remove(hash);
                countBySource.computeIfPresent(set.source, (_, count) -> count == 1 ? null : count - 1);
            }
        }
    }
}
