package io.logboom.admin;

import io.logboom.service.RunningInput;
import io.logboom.service.RunningOutput;
import io.logboom.stats.Latencies;
import io.logboom.stats.OutputStats;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.DoubleStream;

/** One scrape, in Prometheus's text format. No label comes from a sender. */
final class Metrics {
    static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;
    private static final String PREFIX = "logboom_";
    private static final String COUNTER = "_total";

    private static final Map<String, String> READING_HELP = Map.of(
            OutputStatus.SPOOL_BYTES,
            "Bytes in the output's spool.",
            "spool_capacity_bytes",
            "Bytes at which the spool is full.",
            "open_packet_bytes",
            "Bytes in packets that are not complete yet.",
            "records_overflowed_total",
            "Records sent to _overflow, past max_paths.");

    private final Map<String, CounterSnapshot.Builder> counters = new HashMap<>();
    private final Map<String, GaugeSnapshot.Builder> gauges = new HashMap<>();
    private final HistogramSnapshot.Builder latencies = HistogramSnapshot.builder()
            .name(PREFIX + "delivery_latency_seconds")
            .help("Time from receipt to delivery.");

    private Metrics() {}

    static byte[] scrape(Monitor monitor) throws IOException {
        Metrics metrics = new Metrics();
        History.Span recent = monitor.recent();
        metrics.addService(monitor);
        for (RunningInput input : monitor.service().inputs()) {
            metrics.addInput(InputStatus.of(input, recent));
        }
        for (RunningOutput output : monitor.service().outputs().values()) {
            metrics.addOutput(OutputStatus.of(output, recent), output.output().stats());
        }
        return metrics.text();
    }

    private void addService(Monitor monitor) {
        Labels none = Labels.EMPTY;
        Runtime runtime = Runtime.getRuntime();
        Senders senders = monitor.senders("");
        add("build_info", "Always 1.", Labels.of("version", Monitor.VERSION), 1);
        add(
                "start_time_seconds",
                "When the process started.",
                none,
                monitor.started().getEpochSecond());
        flag("ready", "1 while /readyz succeeds.", none, monitor.unready().isEmpty());
        flag("last_reload_failed", "1 if the last reload was refused.", none, monitor.lastReloadFailed());
        add(
                "unfinished_bytes",
                "Bytes of records whose end has not come.",
                none,
                monitor.service().unfinishedBytes());
        add("heap_bytes", "Java heap in use.", none, runtime.totalMemory() - runtime.freeMemory());
        add("senders", "Rows in the sender table.", none, senders.total());
        add("senders_silent", "Senders that have gone silent.", none, senders.silentTotal());
    }

    private void addInput(InputStatus input) {
        Labels labels = Labels.of("input", input.name());
        add("records_received_total", "Records received, failed ones included.", labels, input.received());
        add("received_bytes_total", "Bytes read from senders.", labels, input.bytes());
        addEach("records_failed_total", "Records that failed.", labels, "failure", input.failed());
        addEach(
                "turned_away_total",
                "Connections and datagrams refused or lost.",
                labels,
                "reason",
                input.turnedAway());
        add("connections", "Open connections.", labels, input.connections());
        flag("input_paused", "1 while a full output holds the input back.", labels, input.paused());
    }

    private void addOutput(OutputStatus output, OutputStats stats) {
        Labels labels = Labels.of("output", output.name());
        add("records_taken_total", "Records taken: delivered + in flight + dropped.", labels, output.taken());
        add("records_delivered_total", "Records delivered.", labels, output.delivered());
        add("records_in_flight", "Records in the ring, a batch or the spool.", labels, output.inFlight());
        addEach(
                "records_dropped_total",
                "Records that this output will not deliver.",
                labels,
                "reason",
                output.dropped());
        add("ring_bytes", "Bytes in the output's ring.", labels, output.ringBytes());
        add("ring_capacity_bytes", "Bytes at which the ring is full.", labels, output.ringCapacityBytes());
        flag("output_blocked", "1 while the output can take nothing.", labels, stats.isBlocked());
        flag("output_failing", "1 while the output cannot deliver.", labels, stats.isFailing());
        output.readings()
                .forEach((name, value) ->
                        add(name, READING_HELP.getOrDefault(name, name.replace('_', ' ') + "."), labels, value));

        double[] bounds = DoubleStream.concat(
                        Latencies.BOUNDS_MILLIS.stream().mapToDouble(millis -> millis / 1000.0),
                        DoubleStream.of(Double.POSITIVE_INFINITY))
                .toArray();
        latencies.dataPoint(HistogramDataPointSnapshot.builder()
                .labels(labels)
                .classicHistogramBuckets(
                        ClassicHistogramBuckets.of(bounds, stats.latencies().counts()))
                .sum(stats.latencies().sumSeconds())
                .build());
    }

    private void addEach(String name, String help, Labels labels, String label, Map<String, Long> values) {
        values.forEach((kind, value) -> add(name, help, labels.add(label, kind), value));
    }

    private void flag(String name, String help, Labels labels, boolean value) {
        add(name, help, labels, value ? 1 : 0);
    }

    private void add(String name, String help, Labels labels, long value) {
        if (name.endsWith(COUNTER)) {
            String stem = PREFIX + name.substring(0, name.length() - COUNTER.length());
            counters.computeIfAbsent(
                            name, _ -> CounterSnapshot.builder().name(stem).help(help))
                    .dataPoint(CounterDataPointSnapshot.builder()
                            .labels(labels)
                            .value((double) value)
                            .build());
        } else {
            gauges.computeIfAbsent(
                            name,
                            _ -> GaugeSnapshot.builder().name(PREFIX + name).help(help))
                    .dataPoint(GaugeDataPointSnapshot.builder()
                            .labels(labels)
                            .value((double) value)
                            .build());
        }
    }

    private byte[] text() throws IOException {
        MetricSnapshots.Builder all = MetricSnapshots.builder().metricSnapshot(latencies.build());
        counters.values().forEach(counter -> all.metricSnapshot(counter.build()));
        gauges.values().forEach(gauge -> all.metricSnapshot(gauge.build()));
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        PrometheusTextFormatWriter.create().write(text, all.build());
        return text.toByteArray();
    }
}
