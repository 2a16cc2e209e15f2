package io.logboom.lane;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The share of {@code memory} for unfinished records, across all lanes. Thread-safe. */
public final class UnfinishedBudget {
    private final AtomicLong heldBytes = new AtomicLong();
    private final Set<Holders> lanes = ConcurrentHashMap.newKeySet();
    private volatile long limitBytes = Long.MAX_VALUE;

    public void setLimit(long bytes) {
        limitBytes = bytes;
    }

    public long heldBytes() {
        return heldBytes.get();
    }

    void add(long bytes) {
        heldBytes.addAndGet(bytes);
    }

    boolean isExceeded() {
        return heldBytes.get() > limitBytes;
    }

    /** Shedding goes a little below the limit, so that it is not needed again at the next read. */
    boolean isRelieved() {
        return heldBytes.get() <= limitBytes - limitBytes / 16;
    }

    void join(Holders lane) {
        lanes.add(lane);
    }

    void leave(Holders lane) {
        lanes.remove(lane);
    }

    Holders largestHolder(Holders asking) {
        Holders largest = asking;
        for (Holders lane : lanes) {
            if (lane.heldBytes() > largest.heldBytes()) {
                largest = lane;
            }
        }
        return largest;
    }
}
