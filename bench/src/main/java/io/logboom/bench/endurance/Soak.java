package io.logboom.bench.endurance;

import io.logboom.bench.Counters;
import io.logboom.bench.Scratch;
import io.logboom.bench.traffic.Bodies;
import io.logboom.bench.traffic.Corpus;
import io.logboom.bench.traffic.Paced;
import io.logboom.bench.traffic.RelpFlood;
import io.logboom.bench.traffic.Shapes;
import io.logboom.bench.traffic.Storm;
import io.logboom.bench.traffic.TcpFlood;
import io.logboom.bench.traffic.TlsFlood;
import io.logboom.bench.traffic.Transmitter;
import io.logboom.bench.traffic.Wire;
import io.logboom.bench.vitals.LatencyProbe;
import io.logboom.testbed.Broker;
import io.logboom.testbed.Certificates;
import io.logboom.testbed.Logboom;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.ToDoubleFunction;
import org.HdrHistogram.Histogram;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "soak", description = "Run a mixed load for long, and watch memory, descriptors and latency.")
public final class Soak implements Callable<Integer> {
    private static final Duration ROUND = Duration.ofSeconds(10);
    private static final int ROUNDS_PER_SAMPLE = 6;
    private static final int PROBE_RATE = 20_000;

    /** What one input gets in each round, on new connections. */
    private record Load(String input, Transmitter transmitter, int records) {}

    /** The hosts' files are closed when idle and opened again, so the descriptors have a floor and a ceiling. */
    private record Sample(double residentMiB, IntSummaryStatistics descriptors, double threads, double p99Millis) {
        static Sample over(List<Sample> some) {
            IntSummaryStatistics descriptors = new IntSummaryStatistics();
            some.forEach(sample -> descriptors.combine(sample.descriptors));
            return new Sample(
                    median(some, Sample::residentMiB),
                    descriptors,
                    median(some, Sample::threads),
                    median(some, Sample::p99Millis));
        }

        private static double median(List<Sample> some, ToDoubleFunction<Sample> figure) {
            return some.stream().mapToDouble(figure).sorted().toArray()[some.size() / 2];
        }

        boolean isAbout(Sample earlier) {
            return residentMiB <= 1.1 * earlier.residentMiB
                    && descriptors.getMin() <= earlier.descriptors.getMin() + 10
                    && descriptors.getMax() <= earlier.descriptors.getMax() + 10
                    && threads <= earlier.threads + 2
                    && p99Millis <= 1.5 * earlier.p99Millis;
        }

        @Override
        public String toString() {
            return String.format(
                    Locale.ROOT,
                    "%4.0f MiB resident, %d to %d descriptors, %3.0f threads, 99th percentile %5.1f ms",
                    residentMiB,
                    descriptors.getMin(),
                    descriptors.getMax(),
                    threads,
                    p99Millis);
        }
    }

    @Option(names = "--minutes", description = "At least 3. Default: ${DEFAULT-VALUE}.")
    private int minutes = 30;

    private static List<Load> loads() {
        Corpus usual = Corpus.of(Shapes.usual(), 1);
        Wire lines = new Wire(usual, Wire::line);
        Wire json = new Wire(Corpus.of(Shapes.syslog(200, Bodies::json), 1), Wire::line);
        Wire events = new Wire(Corpus.of(Bodies.applicationLog(Bodies::javaTrace), 1), Wire::line);
        return List.of(
                new Load("tcp", new TcpFlood(lines, 300, ""), 60_000),
                new Load("short", new Storm(json), 10_000),
                new Load("traces", new TcpFlood(events, 20, ""), 20_000),
                new Load("tls", new TlsFlood(lines, 10), 20_000),
                new Load("relp", new RelpFlood(usual, 4), 20_000),
                new Load("udp", Paced.datagrams(usual, 5000), 10_000));
    }

    private static String config(String tls, Broker broker) {
        return """
            inputs:
              probe: {listen: "tcp://127.0.0.1:0"}
              tcp: {listen: "tcp://127.0.0.1:0", mask: [{matches: 'SHA256:\\w+', with: '***'}]}
              short: {listen: "tcp://127.0.0.1:0", steps: [{json_extract: {field: message, extract_fields: [level]}}]}
              traces: {listen: "tcp://127.0.0.1:0", parse: none, multiline: {preset: java}}
              tls: {listen: "tls://127.0.0.1:0", tls: {%s}}
              relp: {listen: "relp://127.0.0.1:0"}
              udp: {listen: "udp://127.0.0.1:0"}
            outputs:
              probe: {file: probe.log, from: [probe]}
              hosts:
                file: hosts/{host}.log
                from: [tcp, short, traces, udp]
                rotate: {size: 1MiB, compress: zstd}
                retain: {size: 100MiB}
              packets:
                file: packets/all.log
                from: [tls]
                key: "{host}"
                packets: {timeout: 2s}
                rotate: {size: 20MiB}
                retain: {size: 100MiB}
              stream: {from: [relp, tls], kafka: {bootstrap: "%s", topic: soak}, key: "{host}"}
            """.formatted(tls, broker.bootstrap());
    }

    @Override
    public Integer call() throws Exception {
        List<Load> loads = loads();
        try (Scratch scratch = Scratch.in(Path.of(Scratch.MEMORY));
                Broker broker = Broker.start(scratch.folder().resolve("broker"))) {
            broker.createTopic("soak", 4);
            String tls = Certificates.authority(scratch.folder(), "ca")
                    .server("localhost", Certificates.EC)
                    .settings();
            String config = config(tls, broker);
            try (Logboom logboom = Logboom.start(scratch.folder(), config, List.of(), Map.of());
                    ExecutorService background = Executors.newSingleThreadExecutor()) {
                LatencyProbe probe =
                        new LatencyProbe(logboom.port("probe"), scratch.folder().resolve("probe.log"), PROBE_RATE);
                List<Sample> samples = new ArrayList<>();
                while (samples.size() < minutes) {
                    logboom.reload(config);
                    Histogram micros = new Histogram(3);
                    IntSummaryStatistics descriptors = new IntSummaryStatistics();
                    for (int round = 0; round < ROUNDS_PER_SAMPLE; round++) {
                        Future<Histogram> latencies = background.submit(() -> probe.run(ROUND));
                        for (Load load : loads) {
                            load.transmitter.send(logboom.port(load.input), load.records);
                        }
                        micros.add(latencies.get());
                        descriptors.accept(Math.toIntExact(logboom.openFiles()));
                    }
                    samples.add(new Sample(
                            logboom.status("VmRSS") / 1024.0,
                            descriptors,
                            (double) logboom.status("Threads"),
                            micros.getValueAtPercentile(99) / 1e3));
                    System.out.printf("Minute %2d: %s%n", samples.size(), samples.getLast());
                }
                Counters counters = Counters.balanced(logboom);
                Sample middle = Sample.over(samples.subList(minutes / 3, 2 * minutes / 3));
                Sample last = Sample.over(samples.subList(2 * minutes / 3, minutes));
                System.out.printf("Middle third: %s%nLast third:   %s%n", middle, last);
                System.out.printf(
                        "%,d records received, %,d dropped, %,d turned away%n",
                        counters.sum("records_received_total"),
                        counters.sum("records_dropped_total"),
                        counters.sum("turned_away_total"));
                return last.isAbout(middle) && counters.sum("records_dropped_total") == 0 ? 0 : 1;
            }
        }
    }
}
