package io.logboom.output;

import io.logboom.batch.Chunk;
import io.logboom.log.Reasons;
import io.logboom.ring.Ring;
import io.logboom.stats.OutputStats;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One output's ring, and the thread that empties it into the sink. Any thread may call the public methods. */
public final class Output {
    /** Under steady load the ring is never dry; timers and waiting acknowledgements still get their turn. */
    private static final long MAX_TURN_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private static final Logger LOG = LoggerFactory.getLogger(Output.class);

    private final Target target;
    private final OutputContext context;
    private final Ring ring;
    private final Thread thread;
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private final AtomicBoolean reopenRequested = new AtomicBoolean();
    private volatile boolean closing;
    private volatile @Nullable Sink opened;

    public Output(Target target, OutputContext context, long ringBytes) {
        this.target = target;
        this.context = context;
        this.ring = new Ring(ringBytes);
        this.thread =
                Thread.ofPlatform().name("output-" + context.name()).daemon().unstarted(this::run);
    }

    public Target target() {
        return target;
    }

    public Ring ring() {
        return ring;
    }

    public OutputStats stats() {
        return context.stats();
    }

    /** Until then, what is offered waits in the ring. */
    public void start() {
        thread.start();
    }

    public boolean hasDied() {
        return thread.getState() == Thread.State.TERMINATED && !closed.isDone();
    }

    public void offer(Chunk chunk) {
        stats().taken(chunk.count());
        ring.offer(chunk);
    }

    /** Completes once all that this thread has offered is synced, or fails if the disk does. */
    public CompletableFuture<Void> sync() {
        CompletableFuture<Void> request = new CompletableFuture<>();
        ring.requestSync(request);
        return request;
    }

    public void reopen() {
        reopenRequested.set(true);
        LockSupport.unpark(thread);
    }

    /** Call once nothing more will be offered. */
    public void close() {
        closing = true;
        warnSink();
        LockSupport.unpark(thread);
    }

    /** Completes when all is written and synced, or fails if the last sync did. */
    public CompletableFuture<Void> closed() {
        return closed;
    }

    private void warnSink() {
        Sink sink = opened;
        if (closing && sink != null) {
            sink.willClose();
        }
    }

    private void run() {
        Worker worker = new Worker(open());
        opened = worker.sink;
        warnSink();
        while (true) {
            // Read before the ring is, so that what was offered before close() is seen.
            boolean last = closing;
            boolean dry = worker.drain();
            worker.answerSyncRequests();
            if (last && dry) {
                break;
            }
            if (reopenRequested.getAndSet(false)) {
                worker.sink.reopen();
            }
            long waitNanos = worker.sink.tick(System.nanoTime());
            context.refusals().send();
            // A sink's own waits may have swallowed an unpark.
            if (!closing && !reopenRequested.get()) {
                ring.awaitWork(waitNanos);
            }
        }
        try {
            worker.sink.close();
            context.refusals().sync();
            closed.complete(null);
        } catch (IOException e) {
            LOG.error("Output {} could not sync its last records: {}", context.name(), Reasons.of(e));
            closed.completeExceptionally(e);
        }
    }

    private Sink open() {
        while (true) {
            try {
                Sink sink = target.open(context);
                stats().unblocked();
                return sink;
            } catch (IOException e) {
                context.waitBecause(Reasons.of(e));
            }
        }
    }

    /** The state of the output's thread. */
    private final class Worker implements Ring.Consumer {
        private final Sink sink;
        private final List<CompletableFuture<Void>> syncRequests = new ArrayList<>();

        Worker(Sink sink) {
            this.sink = sink;
        }

        /** Returns whether the ring ran dry. */
        boolean drain() {
            long start = System.nanoTime();
            while (ring.takeOne(this)) {
                if (System.nanoTime() - start > MAX_TURN_NANOS) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public void chunk(Chunk chunk) {
            sink.write(chunk);
        }

        @Override
        public void syncRequest(CompletableFuture<Void> request) {
            syncRequests.add(request);
        }

        void answerSyncRequests() {
            if (syncRequests.isEmpty()) {
                return;
            }
            try {
                sink.sync();
                context.refusals().sync();
                syncRequests.forEach(request -> request.complete(null));
            } catch (IOException e) {
                syncRequests.forEach(request -> request.completeExceptionally(e));
            }
            syncRequests.clear();
        }
    }
}
