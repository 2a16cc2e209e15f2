package io.logboom.admin;

import io.logboom.log.SafeText;
import io.logboom.stats.InputStats;
import io.logboom.stats.SenderRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * The part of the sender tables that is worth showing.
 *
 * @param total how many match
 * @param forgotten how many have lost their place in a full table
 * @param busiest of those that are not silent, the fastest first
 * @param silent the latest to fall silent first
 */
record Senders(int total, int silentTotal, long forgotten, List<Row> busiest, List<Row> silent) {
    private static final int MAX_SHOWN = 200;

    record Row(
            String input,
            String address,
            List<String> hosts,
            double rate,
            long records,
            long bytes,
            long failed,
            long quietSeconds) {}

    private record Found(String input, SenderRow.Reading reading) {
        Row row() {
            return new Row(
                    input,
                    reading.address(),
                    reading.hosts().stream().map(SafeText::of).toList(),
                    reading.rate(),
                    reading.records(),
                    reading.bytes(),
                    reading.failed(),
                    reading.quietSeconds());
        }
    }

    /** Those whose address or host holds {@code text}, in any letter case. */
    static Senders of(Map<String, InputStats> inputs, String text, long nowMicros) {
        String wanted = text.strip().toLowerCase(Locale.ROOT);
        List<Found> active = new ArrayList<>();
        List<Found> silent = new ArrayList<>();
        inputs.forEach((name, stats) -> {
            for (SenderRow.Reading reading : stats.senders().read(nowMicros, stats.listenedUntil(nowMicros))) {
                if (wanted.isEmpty() || matches(reading, wanted)) {
                    (reading.silent() ? silent : active).add(new Found(name, reading));
                }
            }
        });
        return new Senders(
                active.size() + silent.size(),
                silent.size(),
                inputs.values().stream()
                        .mapToLong(stats -> stats.senders().forgotten())
                        .sum(),
                top(active, Comparator.comparingDouble(SenderRow.Reading::rate)),
                top(silent, Comparator.comparingLong(reading -> -reading.quietSeconds())));
    }

    private static boolean matches(SenderRow.Reading reading, String wanted) {
        return reading.address().contains(wanted)
                || reading.hosts().stream()
                        .anyMatch(host -> host.toLowerCase(Locale.ROOT).contains(wanted));
    }

    /** A heap rather than a sort: an open page asks every two seconds, and the tables may be full. */
    private static List<Row> top(List<Found> all, Comparator<SenderRow.Reading> rank) {
        Comparator<Found> order =
                Comparator.comparing(Found::reading, rank.thenComparingLong(SenderRow.Reading::records));
        PriorityQueue<Found> best = new PriorityQueue<>(order);
        for (Found found : all) {
            best.add(found);
            if (best.size() > MAX_SHOWN) {
                best.remove();
            }
        }
        return best.stream().sorted(order.reversed()).map(Found::row).toList();
    }
}
