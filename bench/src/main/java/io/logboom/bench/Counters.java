package io.logboom.bench;

import io.logboom.testbed.Admin;
import io.logboom.testbed.Logboom;
import java.io.IOException;
import java.util.Map;

/** Sums of a running logboom's metrics. */
public record Counters(Map<String, Double> series) {
    public static Counters of(Logboom logboom) throws IOException {
        return new Counters(Admin.metrics(logboom));
    }

    /** Waits until every record that was taken has been delivered or dropped, and the metrics say so. */
    public static Counters balanced(Logboom logboom) throws IOException {
        logboom.await("the counters to balance", () -> of(logboom).isBalanced());
        return of(logboom);
    }

    public boolean isBalanced() {
        return sum("records_in_flight") == 0
                && sum("records_taken_total") == sum("records_delivered_total") + sum("records_dropped_total");
    }

    /** Over the series whose labels hold {@code label}. */
    public long sum(String metric, String label) {
        return (long) series.entrySet().stream()
                .filter(one -> one.getKey().startsWith("logboom_" + metric + "{")
                        && one.getKey().contains(label))
                .mapToDouble(Map.Entry::getValue)
                .sum();
    }

    public long sum(String metric) {
        return sum(metric, "");
    }
}
