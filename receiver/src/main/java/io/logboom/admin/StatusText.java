package io.logboom.admin;

import io.logboom.config.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A {@link Status} for a terminal. */
final class StatusText {
    private static final int MAX_SENDERS = 10;

    private final StringBuilder text = new StringBuilder();

    private StatusText() {}

    static String of(Status status) {
        StatusText out = new StatusText();
        out.summary(status);
        out.table(
                "INPUT\tADDRESS\tSTATE\t>CONNECTIONS\t>RECORDS/S\t>RECEIVED\t>FAILED",
                status.inputs(),
                input -> List.of(
                        input.name(),
                        input.address(),
                        input.paused() ? "paused" : "ok",
                        count(input.connections()),
                        rate(input.rate()),
                        count(input.received()),
                        count(Status.sum(input.failed()))));
        out.table(
                "OUTPUT\tSTATE\t>RECORDS/S\t>P99\t>DELIVERED\t>BACKLOG\t>DROPPED\t>RING\t>SPOOL",
                status.outputs(),
                output -> List.of(
                        output.name(),
                        output.state(),
                        rate(output.rate()),
                        millis(output.p99Millis()),
                        count(output.delivered()),
                        count(output.inFlight()),
                        count(Status.sum(output.dropped())),
                        100 * output.ringBytes() / output.ringCapacityBytes() + "%",
                        Optional.ofNullable(output.readings().get(OutputStatus.SPOOL_BYTES))
                                .map(Values::sizeText)
                                .orElse("-")));
        out.errors(status.outputs());
        out.failures(status);
        Senders senders = status.senders();
        out.senders("BUSIEST SENDERS", senders.busiest(), senders.total() - senders.silentTotal());
        out.senders("GONE SILENT", senders.silent(), senders.silentTotal());
        return out.text.toString().stripTrailing();
    }

    private void summary(Status status) {
        History.Point recent = status.recent();
        text.append(
                "logboom %s, up %s: %s\n".formatted(status.version(), age(status.uptimeSeconds()), status.verdict()));
        status.troubles()
                .forEach(trouble -> text.append("! ").append(trouble.text()).append('\n'));
        text.append("Receiving %s records/s, delivering %s; latency p50 %s, p99 %s\n"
                .formatted(
                        rate(recent.received()),
                        rate(recent.delivered()),
                        millis(recent.p50Millis()),
                        millis(recent.p99Millis())));
    }

    private void errors(List<OutputStatus> outputs) {
        List<List<String>> rows = new ArrayList<>();
        for (OutputStatus output : outputs) {
            OutputStatus.LastError error = output.lastError();
            if (error != null) {
                rows.add(List.of(output.name(), age(error.ageSeconds()) + " ago", error.reason()));
            }
        }
        table("LAST ERROR OF\t>WHEN\tREASON", rows, row -> row);
    }

    private void failures(Status status) {
        List<List<String>> rows = new ArrayList<>();
        for (InputStatus input : status.inputs()) {
            addCounts(rows, "failed", input.name(), input.failed());
            addCounts(rows, "turned away", input.name(), input.turnedAway());
        }
        status.outputs().forEach(output -> addCounts(rows, "dropped", output.name(), output.dropped()));
        table("FAILURE\tAT\t>COUNT", rows, row -> row);
    }

    private static void addCounts(List<List<String>> rows, String what, String where, Map<String, Long> counts) {
        counts.forEach((kind, count) -> {
            if (count > 0) {
                rows.add(List.of(what + ": " + kind, where, count(count)));
            }
        });
    }

    private void senders(String title, List<Senders.Row> rows, int total) {
        List<Senders.Row> shown = rows.subList(0, Math.min(rows.size(), MAX_SENDERS));
        table(
                "%s (%d of %d)\tINPUT\t>RECORDS/S\t>RECORDS\t>BYTES\t>FAILED\t>LAST SEEN\tHOST"
                        .formatted(title, shown.size(), total),
                shown,
                row -> List.of(
                        row.address(),
                        row.input(),
                        rate(row.rate()),
                        count(row.records()),
                        Values.sizeText(row.bytes()),
                        count(row.failed()),
                        age(row.quietSeconds()) + " ago",
                        String.join(", ", row.hosts())));
    }

    /** Tabs part the headings, and one that starts with {@code >} is set to the right. No rows, no table. */
    private <T> void table(String headings, List<T> items, Function<T, List<String>> cells) {
        if (items.isEmpty()) {
            return;
        }
        List<String> columns = List.of(headings.split("\t", -1));
        List<List<String>> rows = new ArrayList<>();
        rows.add(columns.stream().map(heading -> heading.replace(">", "")).toList());
        items.forEach(item -> rows.add(cells.apply(item)));
        String format = IntStream.range(0, columns.size())
                .mapToObj(column -> (columns.get(column).startsWith(">") ? "%" : "%-")
                        + rows.stream()
                                .mapToInt(row -> row.get(column).length())
                                .max()
                                .orElseThrow()
                        + "s")
                .collect(Collectors.joining("  "));
        text.append('\n');
        rows.forEach(row ->
                text.append(format.formatted(row.toArray()).stripTrailing()).append('\n'));
    }

    private static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    private static String rate(double perSecond) {
        return String.format(Locale.ROOT, perSecond > 0 && perSecond < 10 ? "%.1f" : "%,.0f", perSecond);
    }

    private static String millis(@Nullable Double millis) {
        return millis == null ? "-" : rate(millis) + " ms";
    }

    private static String age(long seconds) {
        if (seconds < 120) {
            return seconds + " s";
        }
        if (seconds < 2 * 3600) {
            return seconds / 60 + " min";
        }
        return seconds < 2 * 86_400 ? seconds / 3600 + " h" : seconds / 86_400 + " d";
    }
}
