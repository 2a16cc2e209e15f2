package io.logboom.load;

import static java.util.Objects.requireNonNull;

import io.logboom.bytes.Bytes;
import io.logboom.log.OperatorException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.PortUnreachableException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/**
 * One run of the generator, with a virtual thread for each connection. Records are numbered from 0, connection
 * {@code i} sends every one whose number leaves {@code i}, and with a rate each is due at a fixed time.
 */
public final class LoadRun {
    private static final long SECOND_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final int BATCH_BYTES = 32 * 1024;
    /** How long past its time a run waits for a receiver that takes nothing. */
    private static final int STALL_SECONDS = 30;

    private final LoadPlan plan;
    private final Tally tally = new Tally();
    private final AtomicBoolean summarised = new AtomicBoolean();
    private long startNanos;

    public LoadRun(LoadPlan plan) {
        this.plan = plan;
    }

    /** Progress goes to standard error and the summary to standard output, after Ctrl-C or a failure too. */
    public void run() throws OperatorException {
        List<Link> links = connect();
        List<Records> makers = IntStream.range(0, links.size())
                .mapToObj(i -> new Records(plan, i))
                .toList();
        CompletableFuture<Void> done = new CompletableFuture<>();
        AtomicInteger running = new AtomicInteger(links.size());
        System.err.printf(
                "Sending to %s over %d connection%s%n", plan.destination(), links.size(), links.size() == 1 ? "" : "s");
        startNanos = System.nanoTime();
        Runtime.getRuntime().addShutdownHook(new Thread(this::summarise));
        IntStream.range(0, links.size())
                .forEach(i -> Thread.startVirtualThread(() -> {
                    try (Link link = links.get(i)) {
                        send(link, makers.get(i), i);
                        if (running.decrementAndGet() == 0) {
                            done.complete(null);
                        }
                    } catch (IOException | RuntimeException e) {
                        done.completeExceptionally(e);
                    }
                }));
        try {
            watch(done);
        } finally {
            summarise();
        }
    }

    private List<Link> connect() throws OperatorException {
        List<Link> links = new ArrayList<>();
        try {
            while (links.size() < plan.connections()) {
                links.add(plan.destination().connect(tally));
            }
            return links;
        } catch (IOException e) {
            throw new OperatorException(
                    "cannot open connection %d to %s".formatted(links.size() + 1, plan.destination()),
                    e,
                    plan.destination().isEncrypted() && links.isEmpty() && !(e instanceof ConnectException)
                            ? "Name the receiver's authority with --ca, and if it asks for one, a certificate with --cert and --key"
                            : links.isEmpty()
                                    ? "Is an input of that kind listening there?"
                                    : "Use fewer, or raise ulimit -n");
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // Virtual threads are never preempted.
    private void send(Link link, Records records, int connection) throws IOException {
        long number = connection;
        while (number < plan.records()) {
            long now = System.nanoTime();
            long due = dueNanos(number, now);
            // The last instant's records may leave a little late, but a backlog is not made up after the end.
            if (isOver(due) || isOver(now - SECOND_NANOS)) {
                break;
            }
            if (due - now > 0) {
                LockSupport.parkNanos(due - now);
                continue;
            }
            records.readClock();
            int bytes = 0;
            while (number < plan.records() && due - now <= 0 && !isOver(due) && bytes < BATCH_BYTES) {
                Bytes record = records.numbered(number);
                link.send(record, due);
                bytes += record.length();
                number += plan.connections();
                due = dueNanos(number, now);
            }
            link.flush();
            // A write that never blocks would keep the other connections from their turn.
            Thread.yield();
        }
        link.finish();
    }

    private long dueNanos(long number, long now) {
        return plan.rate() == 0 ? now : startNanos + (long) ((double) number * 1e9 / (double) plan.rate());
    }

    private boolean isOver(long nanos) {
        return nanos - startNanos >= plan.duration().toNanos();
    }

    private void watch(CompletableFuture<Void> done) throws OperatorException {
        long lastNanos = startNanos;
        int stalledSeconds = 0;
        for (long second = 1; !await(done, startNanos + second * SECOND_NANOS); second++) {
            long now = System.nanoTime();
            Histogram interval = tally.interval();
            long total = tally.whole().getTotalCount();
            System.err.println(Report.progress(second, interval, (double) (now - lastNanos) / 1e9, total));
            lastNanos = now;
            boolean waiting = isOver(now) || total == plan.records();
            stalledSeconds = waiting && interval.getTotalCount() == 0 ? stalledSeconds + 1 : 0;
            if (stalledSeconds == STALL_SECONDS) {
                throw new OperatorException("%s has not finished reading after %d s more. See `logboom status` there"
                        .formatted(plan.destination(), STALL_SECONDS));
            }
        }
    }

    /** Returns whether the run has ended. */
    private boolean await(CompletableFuture<Void> done, long deadlineNanos) throws OperatorException {
        try {
            done.copy()
                    .orTimeout(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS)
                    .join();
            return true;
        } catch (CompletionException e) {
            return switch (requireNonNull(e.getCause())) {
                case TimeoutException _ -> false;
                case PortUnreachableException _ ->
                    throw new OperatorException("nothing listens on " + plan.destination() + ". Check the port");
                case IOException cause ->
                    throw new OperatorException(
                            "lost a connection to " + plan.destination(), cause, "See the receiver's log");
                default -> throw e;
            };
        }
    }

    private void summarise() {
        if (summarised.compareAndSet(false, true)) {
            double seconds = (double) (System.nanoTime() - startNanos) / 1e9;
            tally.interval();
            Report.summary(plan, tally.whole(), tally.bytes(), seconds).forEach(System.out::println);
        }
    }
}
