package io.logboom.lane;

import static java.util.Objects.requireNonNull;

import io.logboom.config.InputConfig;
import io.logboom.frame.Framer;
import io.logboom.record.RecordSink;
import io.logboom.record.RecordView;
import io.logboom.stats.InputStats;
import io.logboom.stream.Workspace;
import io.netty.util.concurrent.EventExecutor;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One event loop's share of an input: its feeds, the stages after them, and an open chunk for each output.
 *
 * <p>Backpressure parks the thread between two reads. No socket of the lane is read meanwhile, whatever its state or its
 * handlers, and TCP slows the senders.
 *
 * <p>Threads: confined to the loop, but for {@link #runEvenIfPaused}.
 */
public final class Lane {
    /** How long a chunk that is not full waits for more, so that an output is not woken for each read. */
    private static final long LINGER_MILLIS = 4;

    private final EventExecutor loop;
    private final Holders holders;
    private final Queue<Runnable> urgent = new ConcurrentLinkedQueue<>();
    private final Runnable lingerEnded = this::lingerEnded;
    private final Runnable turnEnded = this::turnEnded;
    private final Naps naps = new Naps(System.nanoTime());
    private final Set<Feed> feeds = new HashSet<>();
    private Plan plan;
    private Workspace workspace;
    private Outlet[] outlets = {};
    private RecordSink stages;
    private boolean lingering;
    private boolean turnIsEnding;
    private long pausedNanos;
    private volatile @Nullable Thread parked;

    Lane(EventExecutor loop, Plan plan, UnfinishedBudget budget) {
        this.loop = loop;
        this.holders = new Holders(this, loop, budget);
        this.plan = plan;
        this.workspace = new Workspace(plan.input().decoding());
        this.stages = connect();
    }

    private RecordSink connect() {
        Map<String, Outlet> byName = new LinkedHashMap<>();
        RecordSink first = plan.input()
                .route()
                .connect(
                        plan.stats().observer(),
                        name -> byName.computeIfAbsent(
                                name,
                                _ -> new Outlet(requireNonNull(plan.outputs().get(name)), plan.input())));
        outlets = byName.values().toArray(Outlet[]::new);
        return first;
    }

    /** Begins a sender's stream. {@code peer} is the name in its client certificate. */
    public Feed open(InetAddress source, @Nullable String peer) {
        return open(source, peer, plan.input().decoding().framing());
    }

    /** For a transport with frames of its own. */
    public Feed open(InetAddress source, @Nullable String peer, Framer.Factory framing) {
        Feed feed = new Feed(this, source, peer, framing);
        feeds.add(feed);
        return feed;
    }

    public String inputName() {
        return plan.input().name();
    }

    public InputStats stats() {
        return plan.stats();
    }

    /** Monotonic time that stands still while the lane is paused. */
    public long nanos() {
        return System.nanoTime() - pausedNanos;
    }

    /** Completes, on any thread, once every record that has left a feed so far is synced on its outputs. */
    public CompletableFuture<Void> sync() {
        return CompletableFuture.allOf(Arrays.stream(outlets).map(Outlet::sync).toArray(CompletableFuture<?>[]::new));
    }

    InputConfig input() {
        return plan.input();
    }

    Workspace workspace() {
        return workspace;
    }

    Holders holders() {
        return holders;
    }

    void closed(Feed feed) {
        feeds.remove(feed);
    }

    void accept(RecordView record) {
        stages.accept(record);
    }

    void read(int bytes) {
        stats().read(bytes);
        naps.read(bytes);
    }

    /** Call after records may have been made. Returns once the outputs that took them have room for more. */
    void settle() {
        for (Outlet outlet : outlets) {
            if (outlet.wasUsed() && outlet.mustWait()) {
                pause(outlet);
            }
        }
        if (!turnIsEnding) {
            turnIsEnding = true;
            loop.execute(turnEnded);
        }
    }

    /** Every socket that was ready has been read once. */
    private void turnEnded() {
        turnIsEnding = false;
        long napNanos = naps.nanosAfterTurn(System.nanoTime());
        if (napNanos > 0 && input().endpoint().canLeaveBytesWaiting()) {
            sendOpenChunks();
            LockSupport.parkNanos(napNanos);
        } else {
            linger();
        }
    }

    private void sendOpenChunks() {
        for (Outlet outlet : outlets) {
            outlet.sendUnlessBacklogged();
        }
        linger();
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void linger() {
        for (Outlet outlet : outlets) {
            if (!lingering && outlet.holdsRecords()) {
                lingering = true;
                loop.schedule(lingerEnded, LINGER_MILLIS, TimeUnit.MILLISECONDS);
            }
        }
    }

    private void lingerEnded() {
        lingering = false;
        sendOpenChunks();
    }

    private void pause(Outlet outlet) {
        long since = System.nanoTime();
        flush();
        parked = Thread.currentThread();
        InputStats pausedStats = plan.stats();
        pausedStats.paused(true);
        // A new plan may no longer feed that output.
        while (Arrays.asList(outlets).contains(outlet) && outlet.mustWait()) {
            outlet.awaitRoom();
            runUrgent();
        }
        pausedStats.paused(false);
        parked = null;
        pausedNanos += System.nanoTime() - since;
    }

    /** Runs a short task on the lane's thread, between two reads. */
    CompletableFuture<Void> runEvenIfPaused(Runnable task) {
        CompletableFuture<Void> done = CompletableFuture.runAsync(task, urgent::add);
        loop.execute(this::runUrgent);
        LockSupport.unpark(parked);
        return done;
    }

    private void runUrgent() {
        for (Runnable task = urgent.poll(); task != null; task = urgent.poll()) {
            task.run();
        }
    }

    void adopt(Plan next) {
        boolean decodesAlike =
                next.input().decodingFingerprint().equals(plan.input().decodingFingerprint());
        plan = next;
        if (!decodesAlike) {
            workspace = new Workspace(next.input().decoding());
            feeds.forEach(Feed::adopt);
        }
        flush();
        stages = connect();
    }

    void flush() {
        for (Outlet outlet : outlets) {
            outlet.send();
        }
    }
}
