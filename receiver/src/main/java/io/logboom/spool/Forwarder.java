package io.logboom.spool;

import static java.util.Objects.requireNonNull;

import io.logboom.batch.Chunk;
import io.logboom.log.Reasons;
import io.logboom.log.ThrottledLog;
import io.logboom.output.OutputContext;
import io.logboom.output.Sink;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The thread that hands a spool's records to its downstream, counts what becomes of them, and moves the cursor. */
final class Forwarder {
    private static final long CURSOR_SYNC_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    /** While a backlog is read, timers and the cursor still get their turn. */
    private static final int CHUNKS_PER_TURN = 16;
    /** At a stop, a destination that is taking records gets this long to empty the spool. */
    private static final long FINISH_NANOS = TimeUnit.SECONDS.toNanos(3);

    private static final int MAX_SPARE_CHUNKS = 32;

    private record Refused(long number, String reason, SpooledRecord record) {}

    private final Spool spool;
    private final Destination destination;
    private final OutputContext context;
    private final Thread thread;
    private final ThrottledLog log = new ThrottledLog(Forwarder.class);
    private final Deque<Chunk> spare = new ArrayDeque<>();
    private final List<Refused> refused = new ArrayList<>();
    private final AtomicBoolean woken = new AtomicBoolean();
    private final AtomicBoolean reopenRequested = new AtomicBoolean();
    /** False while the downstream has no room. It wakes this thread itself when that changes. */
    private volatile boolean wantsRecords = true;

    private volatile boolean stopping;
    private volatile long stopByNanos;
    private long spareBytes;
    private boolean cursorIsSynced = true;
    private long cursorSyncedNanos = System.nanoTime();

    Forwarder(Spool spool, Destination destination, OutputContext context) {
        this.spool = spool;
        this.destination = destination;
        this.context = context;
        this.thread =
                Thread.ofPlatform().name("forward-" + context.name()).daemon().unstarted(this::run);
    }

    void start() {
        thread.start();
    }

    /** Any thread. The flag outlasts an unpark that some wait of the downstream's has swallowed. */
    void wake() {
        if (!woken.getAndSet(true)) {
            LockSupport.unpark(thread);
        }
    }

    /** The writer's thread, after each chunk. */
    void appended() {
        if (wantsRecords) {
            wake();
        }
    }

    /** Any thread. */
    void reopen() {
        reopenRequested.set(true);
        wake();
    }

    /** Returns once the thread has ended. */
    void stop() throws IOException {
        stopByNanos = System.nanoTime() + FINISH_NANOS;
        stopping = true;
        wake();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        }
    }

    private void run() {
        Downstream downstream = destination.open(context, this::wake);
        while (true) {
            woken.set(false);
            // Read before the spool is, so that what was written before stop() is seen.
            boolean last = stopping;
            if (reopenRequested.getAndSet(false)) {
                downstream.reopen();
            }
            long waitNanos = turn(downstream);
            if (last && isFinished()) {
                break;
            }
            if (!woken.get()) {
                LockSupport.parkNanos(this, last ? Math.min(waitNanos, RETRY_NANOS) : waitNanos);
            }
        }
        downstream.close();
        writeDeadLetters();
    }

    private boolean isFinished() {
        synchronized (spool.ledger) {
            return spool.ledger.unread == spool.ledger.end
                    || context.stats().isFailing()
                    || System.nanoTime() - stopByNanos > 0;
        }
    }

    private long turn(Downstream downstream) {
        long waitNanos = Sink.IDLE;
        boolean caughtUp = true;
        wantsRecords = true;
        try {
            caughtUp = feed(downstream);
        } catch (IOException e) {
            waitNanos = trouble("cannot read its spool", e);
        }
        long now = System.nanoTime();
        waitNanos = Math.min(waitNanos, downstream.tick(now));
        writeDeadLetters();
        try {
            waitNanos = Math.min(waitNanos, saveCursor(now));
        } catch (IOException e) {
            waitNanos = Math.min(waitNanos, trouble("cannot save its spool's cursor", e));
        }
        boolean hasRoom = downstream.hasRoom();
        wantsRecords = hasRoom;
        return !caughtUp && hasRoom ? 0 : waitNanos;
    }

    private long trouble(String what, IOException cause) {
        String reason = what + ": " + Reasons.of(cause);
        context.stats().error(reason);
        log.warn(() -> "Output %s %s".formatted(context.name(), reason));
        return RETRY_NANOS;
    }

    /** Returns whether the spool has no more to read. */
    private boolean feed(Downstream downstream) throws IOException {
        for (int i = 0; i < CHUNKS_PER_TURN && downstream.hasRoom(); i++) {
            Chunk chunk = spare.isEmpty() ? new Chunk() : spare.pop();
            spareBytes -= chunk.heldBytes();
            long first = spool.read(chunk);
            if (first == SpoolReader.NOTHING) {
                recycle(chunk);
                return true;
            }
            downstream.take(new Spooled(chunk, first, chunk.receivedMicros(0)));
        }
        return false;
    }

    private void recycle(Chunk chunk) {
        if (spare.size() < MAX_SPARE_CHUNKS && spareBytes + chunk.heldBytes() <= context.memoryBytes() / 4) {
            spareBytes += chunk.heldBytes();
            spare.push(chunk);
        }
    }

    /** The cursor may pass a refused record only once its dead letter is synced. */
    private void writeDeadLetters() {
        while (!refused.isEmpty()) {
            for (Refused next : refused) {
                SpooledRecord record = next.record;
                context.refusals()
                        .add(next.reason, record.destination(), record.key(), record.value(), record.receivedMicros());
            }
            try {
                context.refusals().sync();
                refused.forEach(next -> spool.confirm(next.number, next.number + 1));
                refused.clear();
            } catch (IOException e) {
                LockSupport.parkNanos(trouble("will write its dead letters again", e));
            }
        }
    }

    private long saveCursor(long nowNanos) throws IOException {
        cursorIsSynced &= !spool.save();
        if (!cursorIsSynced && nowNanos - cursorSyncedNanos >= CURSOR_SYNC_NANOS) {
            spool.syncCursor();
            cursorIsSynced = true;
            cursorSyncedNanos = nowNanos;
        }
        return cursorIsSynced ? Sink.IDLE : cursorSyncedNanos + CURSOR_SYNC_NANOS - nowNanos;
    }

    private final class Spooled implements Parcel {
        private final long first;
        private final long receivedMicros;
        private @Nullable Chunk chunk;

        Spooled(Chunk chunk, long first, long receivedMicros) {
            this.chunk = chunk;
            this.first = first;
            this.receivedMicros = receivedMicros;
        }

        @Override
        public Chunk chunk() {
            return requireNonNull(chunk, "released");
        }

        @Override
        public void confirm(int from, int to) {
            settle(from, to);
            context.stats().delivered(to - from, receivedMicros);
        }

        @Override
        public void settle(int from, int to) {
            spool.confirm(first + from, first + to);
        }

        @Override
        public void refuse(int record, String reason) {
            refused.add(new Refused(first + record, reason, SpooledRecord.of(chunk(), record)));
        }

        @Override
        public void release() {
            recycle(chunk());
            chunk = null;
        }
    }
}
