package io.logboom.lane;

import static java.util.Objects.requireNonNull;

import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.util.concurrent.EventExecutor;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** One input's lanes. No other input shares their threads, so pausing them pauses this input alone. */
public final class Lanes {
    private static final Duration ANSWER_WITHIN = Duration.ofSeconds(20);

    private final EventLoopGroup loops;
    private final Map<EventExecutor, Lane> byLoop = new HashMap<>();
    private CompletableFuture<Void> probe = CompletableFuture.completedFuture(null);
    private long probedNanos = System.nanoTime();

    public Lanes(EventLoopGroup loops, Plan plan, UnfinishedBudget budget) {
        this.loops = loops;
        for (EventExecutor loop : loops) {
            byLoop.put(loop, new Lane(loop, plan, budget));
        }
    }

    public EventLoopGroup loops() {
        return loops;
    }

    public Lane on(EventLoop loop) {
        return requireNonNull(byLoop.get(loop));
    }

    /** Sends each lane a probe, and says whether the last one was answered in time. */
    public synchronized boolean areResponsive() {
        if (probe.isDone() && !loops.isShuttingDown()) {
            probedNanos = System.nanoTime();
            probe = onAll(_ -> {});
        }
        return System.nanoTime() - probedNanos < ANSWER_WITHIN.toNanos();
    }

    /** Completes once no lane will offer anything more by its old plan. Paused lanes take part too. */
    public CompletableFuture<Void> adopt(Plan plan) {
        return onAll(lane -> lane.adopt(plan));
    }

    /** Call once their connections are closed. Completes when all their records are in the rings. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public CompletableFuture<Void> close() {
        return onAll(Lane::flush).thenRun(() -> loops.shutdownGracefully(0, 1, TimeUnit.SECONDS));
    }

    private CompletableFuture<Void> onAll(Consumer<Lane> action) {
        return CompletableFuture.allOf(byLoop.values().stream()
                .map(lane -> lane.runEvenIfPaused(() -> action.accept(lane)))
                .toArray(CompletableFuture<?>[]::new));
    }
}
