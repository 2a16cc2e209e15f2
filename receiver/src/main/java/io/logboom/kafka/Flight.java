package io.logboom.kafka;

import static java.util.Objects.requireNonNull;

import io.logboom.batch.Chunk;
import io.logboom.spool.Parcel;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.jspecify.annotations.Nullable;

/**
 * One parcel, from when it is taken until all its records are settled. A record is unsent, sent or settled.
 *
 * <p>Threads: the sender's, but for {@link #onCompletion}, which all the parcel's records share.
 */
final class Flight implements Callback {
    final Parcel parcel;
    final Chunk chunk;
    private final Thread sender = Thread.currentThread();
    private final Runnable wake;
    private final boolean[] settled;
    /** Set for the records that are sent. */
    private final @Nullable Future<?>[] results;

    private final Topic.@Nullable Queue[] queues;
    private final AtomicInteger answers = new AtomicInteger();
    private int sent;
    private int unsettled;
    private volatile int awaitedAnswers;
    private volatile boolean anyFailed;
    private @Nullable Exception failedAtOnce;

    Flight(Parcel parcel, Runnable wake) {
        this.parcel = parcel;
        this.chunk = parcel.chunk();
        this.wake = wake;
        this.unsettled = chunk.count();
        this.settled = new boolean[unsettled];
        this.results = new Future<?>[unsettled];
        this.queues = new Topic.Queue[unsettled];
    }

    @Override
    public void onCompletion(RecordMetadata metadata, @Nullable Exception failure) {
        if (failure != null) {
            if (Thread.currentThread().equals(sender)) {
                failedAtOnce = failure;
                return;
            }
            anyFailed = true;
        }
        if (answers.incrementAndGet() == awaitedAnswers) {
            wake.run();
        }
    }

    /** Call after each send. Returns why it failed at once, or null if the producer has the record. */
    @Nullable
    Exception offered(int record, Topic.Queue queue, Future<?> result) {
        Exception failure = failedAtOnce;
        if (failure == null) {
            results[record] = result;
            queues[record] = queue;
            sent++;
        }
        failedAtOnce = null;
        return failure;
    }

    /** Call after a run of sends. Answers that came sooner woke no one, so the sender must look for itself. */
    void awaitAnswers() {
        awaitedAnswers = sent;
    }

    void refuse(int record, String reason) {
        parcel.refuse(record, reason);
        settled[record] = true;
        unsettled--;
    }

    boolean isUnsent(int record) {
        return !settled[record] && results[record] == null;
    }

    boolean hasUnsent() {
        return unsettled > sent;
    }

    boolean isSettled(int record) {
        return settled[record];
    }

    boolean isSettled() {
        return unsettled == 0;
    }

    boolean isAnswered() {
        return answers.get() >= sent;
    }

    boolean hasSentToRefusingTopic() {
        return Arrays.stream(queues).anyMatch(queue -> queue != null && queue.topic.refusal != null);
    }

    /** A failure that sending again may mend, or null. Call once it is answered. */
    @Nullable
    Throwable passingFailure() {
        for (int i = 0; anyFailed && i < results.length; i++) {
            Throwable failure = failureOf(i);
            if (failure != null && !Failures.isForGood(failure)) {
                return failure;
            }
        }
        return null;
    }

    /**
     * Settles the sent records, once they are answered or their producer is closed. One that failed is unsent again,
     * and so are those behind it in its queue, which keeps their order.
     *
     * @param broken the queues in which a record has failed; added to
     * @return whether any record was settled
     */
    boolean settle(Set<Topic.Queue> broken) {
        if (sent == 0) {
            return false;
        }
        int before = unsettled;
        if (anyFailed || !isAnswered() || !broken.isEmpty()) {
            takeOutFailures(broken);
        }
        for (int start = 0; start < results.length; start++) {
            int end = start;
            while (end < results.length && results[end] != null) {
                settled[end++] = true;
            }
            if (end > start) {
                parcel.confirm(start, end);
                unsettled -= end - start;
            }
            start = end;
        }
        Arrays.fill(results, null);
        Arrays.fill(queues, null);
        sent = 0;
        answers.set(0);
        anyFailed = false;
        return unsettled < before;
    }

    private void takeOutFailures(Set<Topic.Queue> broken) {
        for (int i = 0; i < results.length; i++) {
            Throwable failure = failureOf(i);
            if (failure != null && Failures.isForGood(failure)) {
                refuse(i, Failures.refusal(failure));
                results[i] = null;
            } else if (failure != null || broken.contains(queues[i])) {
                broken.add(requireNonNull(queues[i]));
                results[i] = null;
            }
        }
    }

    private @Nullable Throwable failureOf(int record) {
        Future<?> result = results[record];
        try {
            if (result != null) {
                // A batch's futures complete a moment after its callbacks.
                result.get(1, TimeUnit.SECONDS);
            }
            return null;
        } catch (ExecutionException e) {
            return e.getCause();
        } catch (InterruptedException | TimeoutException e) {
            return e;
        }
    }
}
