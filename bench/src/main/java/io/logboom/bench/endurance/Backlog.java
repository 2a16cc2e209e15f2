package io.logboom.bench.endurance;

import io.logboom.bench.Counters;
import io.logboom.bench.Scratch;
import io.logboom.bench.traffic.Corpus;
import io.logboom.bench.traffic.Shapes;
import io.logboom.bench.traffic.TcpFlood;
import io.logboom.bench.traffic.Transmitter;
import io.logboom.bench.traffic.Wire;
import io.logboom.testbed.Broker;
import io.logboom.testbed.Logboom;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "backlog",
        description = "Spool gigabytes with no broker, restart, and drain them while new records arrive.")
public final class Backlog implements Callable<Integer> {
    private static final int STEP = 100_000;

    @Option(names = "--mebibytes", description = "Default: ${DEFAULT-VALUE}.")
    private long mebibytes = 5120;

    @Option(names = "--folder", description = "Default: ${DEFAULT-VALUE}.")
    private Path folder = Path.of("/var/tmp");

    private static String config(Broker broker) {
        return """
            inputs: {in: {listen: "tcp://127.0.0.1:0"}}
            outputs:
              stream: {kafka: {bootstrap: "%s", topic: backlog, properties: {compression.type: lz4}}, key: "{host}"}
            """.formatted(broker.bootstrap());
    }

    @Override
    public Integer call() throws Exception {
        Transmitter flood = new TcpFlood(new Wire(Corpus.of(Shapes.usual(), 1), Wire::line), 8, "");
        try (Scratch scratch = Scratch.in(folder);
                Broker broker = new Broker(scratch.folder().resolve("broker"), "")) {
            broker.start();
            broker.createTopic("backlog", 4);
            broker.stop();
            String config = config(broker);
            long sent = 0;
            try (Logboom logboom = timedStart(scratch, config, "an empty spool")) {
                for (; Counters.of(logboom).sum("spool_bytes") < mebibytes << 20; sent += STEP) {
                    flood.send(logboom.port("in"), STEP);
                }
                System.out.printf(
                        "Spooled %,d records in at most %d MiB resident%n", sent, logboom.status("VmHWM") / 1024);
                logboom.stop();
            }
            try (Logboom logboom = timedStart(scratch, config, "the backlog")) {
                broker.start();
                long start = System.nanoTime();
                for (; Counters.of(logboom).sum("records_in_flight") > STEP; sent += STEP) {
                    flood.send(logboom.port("in"), STEP);
                    Thread.sleep(1000);
                }
                Counters.balanced(logboom);
                long delivered = broker.count("backlog");
                System.out.printf(
                        "Drained in %d s and at most %d MiB resident: %,d records in the topic, of %,d sent%n",
                        Duration.ofNanos(System.nanoTime() - start).toSeconds(),
                        logboom.status("VmHWM") / 1024,
                        delivered,
                        sent);
                return delivered == sent ? 0 : 1;
            }
        }
    }

    private static Logboom timedStart(Scratch scratch, String config, String with) throws IOException {
        long start = System.nanoTime();
        Logboom logboom = Logboom.start(scratch.folder(), config, List.of(), Map.of());
        System.out.printf("Listening after %d ms with %s%n", (System.nanoTime() - start) / 1_000_000, with);
        return logboom;
    }
}
