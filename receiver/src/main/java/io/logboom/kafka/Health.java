package io.logboom.kafka;

import io.logboom.output.OutputContext;
import io.logboom.output.Sink;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Has the cluster diagnosed at the start and while records are stuck, and says each finding once. The sender's own. */
final class Health {
    private static final long STUCK_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long PERIOD_NANOS = TimeUnit.SECONDS.toNanos(2);
    private static final long SILENCE_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final String REASSURANCE = ". Records wait in the spool";

    private final ClientProperties properties;
    private final Topics topics;
    private final OutputContext context;
    private final Runnable wake;
    private @Nullable CompletableFuture<Diagnosis> running;
    private List<Topic> asked = List.of();
    private long dueNanos = System.nanoTime();
    private long movedNanos = System.nanoTime();
    private boolean isReached;
    private String said = "";
    private @Nullable String sendFailure;

    Health(ClientProperties properties, Topics topics, OutputContext context, Runnable wake) {
        this.properties = properties;
        this.topics = topics;
        this.context = context;
        this.wake = wake;
    }

    /** Records begin to wait. */
    void started(long nowNanos) {
        movedNanos = nowNanos;
    }

    /** The oldest parcel was settled. */
    void moved(long nowNanos) {
        movedNanos = nowNanos;
        isReached = true;
        sendFailure = null;
        context.stats().delivering();
    }

    void sendFailed(Throwable failure) {
        sendFailure = Failures.reason(failure);
    }

    boolean isReached() {
        return isReached;
    }

    /** Returns whether a diagnosis has come, which may have changed the topics. */
    boolean collect(long nowNanos, boolean recordsWait) {
        if (running == null || !running.isDone()) {
            return false;
        }
        Diagnosis diagnosis = running.join();
        running = null;
        dueNanos = nowNanos + PERIOD_NANOS;
        List<String> reasons = new ArrayList<>();
        for (Topic topic : asked) {
            topics.judge(topic, diagnosis.faults().get(topic.name), nowNanos);
            if (topic.fault != null && topic.refusal == null) {
                reasons.add(topic.fault.describe(topic.name));
            }
        }
        long stuckNanos = recordsWait ? nowNanos - movedNanos : 0;
        if (diagnosis.trouble() != null) {
            // Records that move are better proof than a diagnosis that timed out.
            if (!isReached || stuckNanos >= STUCK_NANOS) {
                isReached = false;
                say(List.of(diagnosis.trouble()));
            }
            return true;
        }
        isReached = true;
        if (stuckNanos >= STUCK_NANOS && !reasons.isEmpty()) {
            say(reasons);
        } else if (!recordsWait) {
            context.stats().delivering();
        } else if (stuckNanos >= SILENCE_NANOS && !context.stats().isFailing()) {
            say(List.of("Kafka answers, but takes no records: "
                    + Objects.requireNonNullElse(
                            sendFailure, "check its partitions' leaders and min.insync.replicas")));
        }
        return true;
    }

    /** Keeps to what it said for as long as that holds. */
    private void say(List<String> reasons) {
        said = reasons.contains(said) ? said : reasons.getFirst();
        context.stats().failing(said + REASSURANCE);
    }

    /** Starts a diagnosis if one is due, and returns the nanoseconds until the next call. */
    @SuppressWarnings("FutureReturnValueIgnored")
    long tick(long nowNanos, boolean recordsWait, Supplier<Set<Topic>> waitedFor) {
        if (running != null) {
            return Sink.IDLE;
        }
        if (nowNanos - dueNanos < 0) {
            return dueNanos - nowNanos;
        }
        boolean stuck = recordsWait && nowNanos - movedNanos >= STUCK_NANOS;
        Set<Topic> refusing = topics.refusing(nowNanos);
        if (!stuck && isReached && refusing.isEmpty()) {
            return recordsWait ? movedNanos + STUCK_NANOS - nowNanos : Sink.IDLE;
        }
        asked = Stream.concat(refusing.stream(), stuck ? waitedFor.get().stream() : Stream.empty())
                .distinct()
                .toList();
        List<String> names = asked.stream().map(topic -> topic.name).toList();
        running = CompletableFuture.supplyAsync(
                () -> Diagnosis.of(properties, names),
                Thread.ofPlatform().name("diagnose-" + context.name()).daemon()::start);
        running.whenComplete((_, _) -> wake.run());
        return Sink.IDLE;
    }
}
