package io.logboom.replay;

import io.logboom.control.Reply;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Tells the caller how far a replay is, once a second. A caller that has gone ends the replay at that point. */
final class Progress {
    private static final long PERIOD_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Reply reply;
    private long dueNanos = System.nanoTime();

    Progress(Reply reply) {
        this.reply = reply;
    }

    void show(Supplier<String> line) throws IOException {
        long now = System.nanoTime();
        if (now - dueNanos >= 0) {
            dueNanos = now + PERIOD_NANOS;
            reply.progress(line.get());
        }
    }
}
