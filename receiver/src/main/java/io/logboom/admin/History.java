package io.logboom.admin;

import io.logboom.service.RunningInput;
import io.logboom.service.RunningOutput;
import io.logboom.service.Service;
import io.logboom.stats.InputStats;
import io.logboom.stats.Latencies;
import io.logboom.stats.OutputStats;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the counters into rates and percentiles, and keeps ten minutes of them for the charts. Thread-safe. */
final class History {
    static final int PERIOD_SECONDS = 2;
    private static final int MAX_POINTS = 600 / PERIOD_SECONDS;
    /** The present rates reach back this many samples. */
    private static final int RECENT_SAMPLES = 3;
    /** An input's other reasons concern connections, or senders that are not wanted. */
    private static final Set<String> LOST_DATAGRAMS = Set.of("kernel_drop", "rate_limit");

    /** The whole service during one period: two rates, a count, and latencies, which are null if nothing was delivered. */
    record Point(
            long timeMillis,
            double received,
            double delivered,
            long dropped,
            @Nullable Double p50Millis,
            @Nullable Double p99Millis) {}

    /** The counters at one instant, by their owners, since a reload may give a name to new ones. */
    record Sample(
            long nanos, Map<InputStats, Long> received, Map<OutputStats, long[]> latencies, Map<Object, Long> dropped) {
        static Sample of(Service service) {
            Map<InputStats, Long> received = new HashMap<>();
            Map<Object, Long> dropped = new HashMap<>();
            for (RunningInput input : service.inputs()) {
                InputStats stats = input.stats();
                received.put(stats, stats.records());
                Map<String, Long> turnedAway = stats.turnedAway();
                turnedAway.keySet().retainAll(LOST_DATAGRAMS);
                dropped.put(stats, Status.sum(turnedAway));
            }
            Map<OutputStats, long[]> latencies = new HashMap<>();
            for (RunningOutput running : service.outputs().values()) {
                OutputStats stats = running.output().stats();
                latencies.put(stats, stats.latencies().counts());
                dropped.put(stats, Status.sum(stats.dropped()));
            }
            return new Sample(System.nanoTime(), received, latencies, dropped);
        }
    }

    /** What happened between two samples. */
    record Span(Sample from, Sample to) {
        double receivedRate(Collection<InputStats> inputs) {
            return perSecond(inputs.stream()
                    .filter(to.received::containsKey)
                    .mapToLong(input -> to.received.getOrDefault(input, 0L) - from.received.getOrDefault(input, 0L))
                    .sum());
        }

        double deliveredRate(Collection<OutputStats> outputs) {
            return perSecond(Arrays.stream(latencies(outputs)).sum());
        }

        @Nullable
        Double percentileMillis(Collection<OutputStats> outputs, double fraction) {
            return Latencies.percentileMillis(latencies(outputs), fraction);
        }

        private long[] latencies(Collection<OutputStats> outputs) {
            long[] none = new long[Latencies.BOUNDS_MILLIS.size() + 1];
            long[] sums = none.clone();
            for (OutputStats output : outputs) {
                long[] before = from.latencies.getOrDefault(output, none);
                long[] after = to.latencies.getOrDefault(output, before);
                Arrays.setAll(sums, bucket -> sums[bucket] + after[bucket] - before[bucket]);
            }
            return sums;
        }

        private double perSecond(long count) {
            return (double) count * 1e9 / (double) Math.max(to.nanos - from.nanos, 1);
        }

        Point whole() {
            Set<OutputStats> outputs = to.latencies.keySet();
            return new Point(
                    System.currentTimeMillis(),
                    receivedRate(to.received.keySet()),
                    deliveredRate(outputs),
                    to.dropped.entrySet().stream()
                            .mapToLong(count -> count.getValue() - from.dropped.getOrDefault(count.getKey(), 0L))
                            .sum(),
                    percentileMillis(outputs, 0.5),
                    percentileMillis(outputs, 0.99));
        }
    }

    private final Deque<Sample> samples = new ArrayDeque<>();
    private final Deque<Point> points = new ArrayDeque<>();

    History(Sample first) {
        samples.add(first);
    }

    synchronized void add(Sample sample) {
        points.add(new Span(samples.getLast(), sample).whole());
        samples.add(sample);
        if (points.size() > MAX_POINTS) {
            points.removeFirst();
        }
        if (samples.size() > RECENT_SAMPLES) {
            samples.removeFirst();
        }
    }

    /** The last few seconds. */
    synchronized Span upTo(Sample now) {
        return new Span(samples.getFirst(), now);
    }

    synchronized List<Point> points() {
        return List.copyOf(points);
    }
}
