package io.logboom.load;

import io.logboom.config.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.HdrHistogram.Histogram;

/** The words of a run: its progress and its summary. */
final class Report {
    private Report() {}

    static String progress(long seconds, Histogram interval, double intervalSeconds, long total) {
        return String.format(
                Locale.ROOT,
                "%4d s  %,11.0f records/s  p99 %10s  %,14d in all",
                seconds,
                (double) interval.getTotalCount() / intervalSeconds,
                interval.getTotalCount() == 0 ? "-" : millis(interval.getValueAtPercentile(99)),
                total);
    }

    static List<String> summary(LoadPlan plan, Histogram latencies, long bytes, double seconds) {
        long records = latencies.getTotalCount();
        double rate = (double) records / seconds;
        List<String> lines = new ArrayList<>();
        lines.add(String.format(
                Locale.ROOT,
                "Sent %,d records (%s) in %.1f s: %,.0f records/s, %s/s",
                records,
                Values.sizeText(bytes),
                seconds,
                rate,
                Values.sizeText((long) ((double) bytes / seconds))));
        if (records > 0) {
            lines.add("Latency until %s: p50 %s, p90 %s, p99 %s, p99.9 %s, max %s"
                    .formatted(
                            plan.destination().acknowledges() ? "acknowledged" : "the socket took them",
                            millis(latencies.getValueAtPercentile(50)),
                            millis(latencies.getValueAtPercentile(90)),
                            millis(latencies.getValueAtPercentile(99)),
                            millis(latencies.getValueAtPercentile(99.9)),
                            millis(latencies.getMaxValue())));
        }
        if (rate < 0.9 * (double) plan.rate() && seconds >= 1) {
            lines.add(String.format(
                    Locale.ROOT,
                    "That is short of the %,d asked for: the receiver, the network or this machine is at its limit.",
                    plan.rate()));
        }
        if (plan.destination().takesDatagrams()) {
            lines.add("UDP confirms nothing: `logboom status` on the receiver shows how many arrived.");
        }
        return lines;
    }

    private static String millis(long micros) {
        return String.format(Locale.ROOT, "%,.2f ms", (double) micros / 1000);
    }
}
