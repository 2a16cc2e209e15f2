package io.logboom.kafka;

import io.logboom.output.OutputContext;
import io.logboom.output.Sink;
import io.logboom.spool.Downstream;
import io.logboom.spool.Parcel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * Holds parcels until Kafka has answered for each record, and replaces a producer that has failed.
 *
 * <p>Invariant: no record is confirmed while one that was sent before it is unanswered. So after a failure, all that
 * must follow the failed record is still here to be sent again.
 */
final class KafkaSender implements Downstream {
    private static final long MIN_RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(2);
    private static final long MAX_RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    /** Each round looks up the topics' partitions afresh. */
    private static final long MAX_ROUND_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final long RESTART_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long FINISH_NANOS = TimeUnit.SECONDS.toNanos(2);
    /** Answers that a closing producer still gets are records that need not be repeated. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final ClientProperties properties;
    private final OutputContext context;
    private final Runnable wake;
    private final Topics topics;
    private final Health health;
    /** Half of the memory is for the flights, and half for the producer's compressed batches. */
    private final long shareBytes;

    private final Deque<Flight> flights = new ArrayDeque<>();
    private @Nullable Dispatcher dispatcher;
    private long heldBytes;
    private long round;
    private long roundNanos;
    private long retryNanos = MIN_RETRY_NANOS;
    private long restartDueNanos = System.nanoTime();

    KafkaSender(KafkaDestination destination, OutputContext context, Runnable wake) {
        this.properties = destination.properties();
        this.context = context;
        this.wake = wake;
        this.topics = new Topics(destination.topic(), destination.patience());
        this.health = new Health(properties, topics, context, wake);
        this.shareBytes = context.memoryBytes() / 2;
    }

    @Override
    public boolean hasRoom() {
        return heldBytes < shareBytes;
    }

    @Override
    public void take(Parcel parcel) {
        if (flights.isEmpty()) {
            health.started(System.nanoTime());
            topics.forgetIfMany();
        }
        Flight flight = new Flight(parcel, wake);
        flights.add(flight);
        heldBytes += weightOf(flight);
        if (dispatcher != null) {
            dispatcher.send(flight);
        }
    }

    /** Each record also costs some objects in the producer. */
    private static long weightOf(Flight flight) {
        return flight.chunk.heldBytes() + 128L * (flight.chunk.count() + 4);
    }

    @Override
    public long tick(long nowNanos) {
        if (health.collect(nowNanos, !flights.isEmpty())) {
            reviewTopics();
        }
        long waitNanos = dispatch(nowNanos);
        if (settleAnswered(nowNanos)) {
            waitNanos = 0;
        }
        return Math.min(waitNanos, health.tick(nowNanos, !flights.isEmpty(), this::waitedFor));
    }

    /** Finds the records that the producer would try for ever. */
    private void reviewTopics() {
        if (flights.stream().anyMatch(Flight::hasSentToRefusingTopic)) {
            closeProducer(GRACE);
        } else if (dispatcher != null) {
            waitedFor().forEach(dispatcher::findPartitions);
        }
    }

    private long dispatch(long nowNanos) {
        if (dispatcher == null) {
            if (nowNanos - restartDueNanos < 0) {
                return restartDueNanos - nowNanos;
            }
            try {
                dispatcher = new Dispatcher(properties, shareBytes, topics);
            } catch (KafkaException e) {
                health.sendFailed(e);
                restartDueNanos = nowNanos + RESTART_NANOS;
                return RESTART_NANOS;
            }
            sweep(dispatcher, nowNanos);
        } else if (nowNanos - roundNanos >= (hasUnsent() ? retryNanos : MAX_ROUND_NANOS)) {
            sweep(dispatcher, nowNanos);
        }
        return hasUnsent() ? roundNanos + retryNanos - nowNanos : Sink.IDLE;
    }

    private boolean hasUnsent() {
        return flights.stream().anyMatch(Flight::hasUnsent);
    }

    private void sweep(Dispatcher open, long nowNanos) {
        open.startRound(++round, nowNanos);
        roundNanos = nowNanos;
        boolean any = false;
        for (Flight flight : flights) {
            any |= flight.hasUnsent() && open.send(flight);
        }
        retryNanos = any || !hasUnsent() ? MIN_RETRY_NANOS : Math.min(2 * retryNanos, MAX_RETRY_NANOS);
    }

    /** Returns whether the producer had to be closed. */
    private boolean settleAnswered(long nowNanos) {
        Throwable failure = dispatcher == null ? null : dispatcher.failure();
        Set<Topic.Queue> broken = new HashSet<>();
        for (Flight flight : flights) {
            if (failure != null || !flight.isAnswered()) {
                break;
            }
            failure = flight.passingFailure();
            if (failure == null) {
                flight.settle(broken);
            }
        }
        if (failure != null) {
            health.sendFailed(failure);
            restartDueNanos = closeProducer(GRACE) ? nowNanos : nowNanos + RESTART_NANOS;
        }
        if (!flights.isEmpty() && flights.getFirst().isSettled()) {
            health.moved(nowNanos);
        }
        flights.removeIf(this::releaseIfSettled);
        return failure != null;
    }

    private boolean releaseIfSettled(Flight flight) {
        if (flight.isSettled()) {
            heldBytes -= weightOf(flight);
            flight.parcel.release();
        }
        return flight.isSettled();
    }

    /** Returns whether that settled any record. */
    private boolean closeProducer(Duration grace) {
        if (dispatcher != null) {
            dispatcher.close(flights.stream().allMatch(Flight::isAnswered) ? Duration.ZERO : grace);
            dispatcher = null;
        }
        Set<Topic.Queue> broken = new HashSet<>();
        boolean any = false;
        for (Flight flight : flights) {
            any |= flight.settle(broken);
        }
        return any;
    }

    private Set<Topic> waitedFor() {
        Set<Topic> waited = new LinkedHashSet<>();
        for (Flight flight : flights) {
            for (int i = 0; i < flight.chunk.count(); i++) {
                if (!flight.isSettled(i)) {
                    waited.add(topics.of(flight.chunk, i));
                }
            }
        }
        return waited;
    }

    /** A producer reads its certificates once. */
    @Override
    public void reopen() {
        if (properties.namesFiles()) {
            closeProducer(GRACE);
        }
    }

    @Override
    public void close() {
        long start = System.nanoTime();
        while (hasUnsent() && !context.stats().isFailing() && System.nanoTime() - start < FINISH_NANOS) {
            LockSupport.parkNanos(Math.min(tick(System.nanoTime()), MAX_RETRY_NANOS));
        }
        closeProducer(context.stats().isFailing() && !health.isReached() ? Duration.ZERO : GRACE);
    }
}
