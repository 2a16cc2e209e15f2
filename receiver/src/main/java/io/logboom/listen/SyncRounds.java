package io.logboom.listen;

import io.logboom.bytes.Bytes;
import io.logboom.lane.Lane;
import io.netty.channel.EventLoop;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Syncs for all the RELP sessions of a lane together. One round is under way at a time, and whoever asks meanwhile
 * joins the next, so the rounds grow with the load. Confined to the lane.
 */
@SuppressWarnings("FutureReturnValueIgnored")
final class SyncRounds {
    private final Lane lane;
    private final EventLoop loop;
    private final Bytes scratch = new Bytes();
    private List<RelpSession> current = new ArrayList<>();
    private List<RelpSession> next = new ArrayList<>();
    private boolean running;

    SyncRounds(Lane lane, EventLoop loop) {
        this.lane = lane;
        this.loop = loop;
    }

    EventLoop loop() {
        return loop;
    }

    /** Where the sessions write their answers, one at a time. */
    Bytes scratch() {
        return scratch;
    }

    void join(RelpSession session) {
        next.add(session);
        if (!running) {
            running = true;
            // A task runs once the loop has read every socket that is ready.
            loop.execute(this::begin);
        }
    }

    private void begin() {
        List<RelpSession> emptied = current;
        current = next;
        next = emptied;
        current.forEach(RelpSession::syncBegins);
        lane.sync().whenCompleteAsync((_, failure) -> finish(failure), loop);
    }

    private void finish(@Nullable Throwable failure) {
        if (failure == null) {
            current.forEach(RelpSession::synced);
        } else {
            // Records of the next round may have been in the write that failed, and a later sync proves nothing.
            current.addAll(next);
            next.clear();
            current.forEach(RelpSession::syncFailed);
        }
        current.clear();
        running = !next.isEmpty();
        if (running) {
            loop.execute(this::begin);
        }
    }
}
