package io.logboom.listen;

import static java.util.Objects.requireNonNull;

import io.logboom.lane.Feed;
import io.logboom.lane.Lane;
import java.net.InetAddress;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.concurrent.TimeUnit;

/**
 * A feed for each address that has sent a datagram lately, so that its lines can be grouped. A feed that is forgotten
 * sends what it holds. Confined to the lane.
 */
final class DatagramFeeds {
    private static final int MAX_FEEDS = 16_384;
    private static final long IDLE_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final Lane lane;
    private final LinkedHashMap<InetAddress, Feed> leastRecentFirst = new LinkedHashMap<>(16, 0.75f, true);

    DatagramFeeds(Lane lane) {
        this.lane = lane;
    }

    Feed of(InetAddress source) {
        Feed feed = leastRecentFirst.get(source);
        if (feed == null) {
            if (leastRecentFirst.size() == MAX_FEEDS) {
                requireNonNull(leastRecentFirst.pollFirstEntry()).getValue().close();
            }
            feed = lane.open(source, null);
            leastRecentFirst.put(source, feed);
        }
        return feed;
    }

    /** Spares those with an open group, whose timeout may be longer. */
    void forgetIdle() {
        for (Iterator<Feed> feeds = leastRecentFirst.values().iterator(); feeds.hasNext(); ) {
            Feed feed = feeds.next();
            if (feed.idleNanos() < IDLE_NANOS) {
                return;
            }
            if (feed.heldFrames() == 0) {
                feeds.remove();
                feed.close();
            }
        }
    }

    void close() {
        leastRecentFirst.values().forEach(Feed::close);
        leastRecentFirst.clear();
    }
}
