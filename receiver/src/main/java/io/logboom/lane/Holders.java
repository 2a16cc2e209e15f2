package io.logboom.lane;

import io.netty.util.concurrent.EventExecutor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** The feeds of one lane that hold unfinished records. Gives them their ticks, and keeps them within the budget. */
final class Holders {
    private static final long TICK_MILLIS = 100;

    private final Lane lane;
    private final EventExecutor loop;
    private final UnfinishedBudget budget;
    private final Set<Feed> feeds = new HashSet<>();
    private final AtomicBoolean shedRequested = new AtomicBoolean();
    private boolean ticking;
    /** Written by the lane's thread, read by all lanes. */
    private volatile long heldBytes;
    /** What could not be shed last time; trying again pays only once more has come. */
    private long shedAbove;

    Holders(Lane lane, EventExecutor loop, UnfinishedBudget budget) {
        this.lane = lane;
        this.loop = loop;
        this.budget = budget;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // One writer.
    void update(Feed feed, int bytes) {
        int change = bytes - feed.accountedBytes;
        if (change == 0) {
            return;
        }
        if (bytes == 0) {
            feeds.remove(feed);
        } else if (feed.accountedBytes == 0) {
            feeds.add(feed);
            keepTicking();
        }
        feed.accountedBytes = bytes;
        heldBytes += change;
        budget.add(change);
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void keepTicking() {
        if (!ticking) {
            ticking = true;
            budget.join(this);
            loop.schedule(this::tick, TICK_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    private void tick() {
        List.copyOf(feeds).forEach(Feed::tick);
        ticking = false;
        shedAbove = 0;
        if (feeds.isEmpty()) {
            budget.leave(this);
        } else {
            keepTicking();
        }
        lane.settle();
    }

    long heldBytes() {
        return heldBytes;
    }

    /** The lane that holds most gives way first. */
    void shedIfOver() {
        if (!budget.isExceeded()) {
            return;
        }
        Holders largest = budget.largestHolder(this);
        if (!largest.equals(this)) {
            largest.requestShed();
        } else if (heldBytes > shedAbove) {
            shed();
        }
    }

    /** Any thread may call this. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void requestShed() {
        if (shedRequested.compareAndSet(false, true)) {
            lane.runEvenIfPaused(() -> {
                shedRequested.set(false);
                if (budget.isExceeded()) {
                    shed();
                    lane.flush();
                }
            });
        }
    }

    private void shed() {
        List.copyOf(feeds).forEach(Feed::tick);
        List<Feed> largestFirst = new ArrayList<>(feeds);
        largestFirst.sort(Comparator.comparingInt(feed -> -feed.accountedBytes));
        for (Feed feed : largestFirst) {
            int before = Integer.MAX_VALUE;
            while (!budget.isRelieved() && feed.accountedBytes < before) {
                before = feed.accountedBytes;
                feed.letGo();
            }
        }
        shedAbove = budget.isRelieved() ? 0 : heldBytes + heldBytes / 8;
    }
}
