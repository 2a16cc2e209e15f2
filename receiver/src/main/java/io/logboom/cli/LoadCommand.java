package io.logboom.cli;

import io.logboom.config.Values;
import io.logboom.load.Destination;
import io.logboom.load.LoadPlan;
import io.logboom.load.LoadRun;
import io.logboom.log.OperatorException;
import io.logboom.log.Reasons;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Send made-up records to a receiver, to size it. They reach its outputs like any others.",
        sortOptions = false)
final class LoadCommand implements Callable<Integer> {
    private static final long MAX_RECORD_BYTES = 16 * Values.MIB;

    @Parameters(
            paramLabel = "URL",
            description = {"The receiver, such as tcp://127.0.0.1:5514.", "Also tls, udp, relp and relp+tls."})
    private String url;

    @Option(
            names = "--rate",
            paramLabel = "N",
            description = "Records a second, over all connections. Default: as many as it takes.")
    private long rate;

    @Option(names = "--connections", paramLabel = "N", description = "How many to open. Default: 1.")
    private int connections = 1;

    @Option(
            names = "--size",
            paramLabel = "SIZE",
            description = "Bytes in each record, or a range such as 100-2KiB. Default: 200.")
    private String size = "200";

    @Option(
            names = "--duration",
            paramLabel = "TIME",
            description = "How long to send. Default: 10s, or no limit with --records.")
    private @Nullable String duration;

    @Option(names = "--records", paramLabel = "N", description = "End after this many.")
    private long records = Long.MAX_VALUE;

    @Option(names = "--hosts", paramLabel = "N", description = "How many host names the records carry. Default: 1.")
    private int hosts = 1;

    @Option(names = "--ca", paramLabel = "FILE", description = "The authority of the receiver's certificate, as PEM.")
    private @Nullable Path ca;

    @Option(names = "--cert", paramLabel = "FILE", description = "A client certificate, as PEM.")
    private @Nullable Path cert;

    @Option(names = "--key", paramLabel = "FILE", description = "Its key, as PEM.")
    private @Nullable Path key;

    @Option(names = "--insecure", description = "Do not check the receiver's certificate.")
    private boolean insecure;

    @Override
    public Integer call() throws OperatorException {
        Destination destination = new Destination(url, new Destination.Tls(ca, cert, key, insecure));
        requireWithin("--rate", rate, 0, 1_000_000_000);
        requireWithin("--connections", connections, 1, 60_000);
        requireWithin("--records", records, 1, Long.MAX_VALUE);
        requireWithin("--hosts", hosts, 1, 1_000_000);
        long max = destination.takesDatagrams() ? LoadPlan.MAX_DATAGRAM_BYTES : MAX_RECORD_BYTES;
        String[] sizes = size.split("-", 2);
        int minBytes = parse("--size", () -> (int) Values.size(sizes[0], LoadPlan.MIN_RECORD_BYTES, max));
        int maxBytes = parse("--size", () -> (int) Values.size(sizes[sizes.length - 1], minBytes, max));
        String time = Objects.requireNonNullElse(duration, records == Long.MAX_VALUE ? "10s" : "36500d");
        Duration limit = parse("--duration", () -> Values.duration(time));
        new LoadRun(new LoadPlan(destination, connections, rate, limit, records, minBytes, maxBytes, hosts)).run();
        return 0;
    }

    private static void requireWithin(String option, long value, long min, long max) throws OperatorException {
        if (value < min || value > max) {
            throw OperatorException.usage("%s: %d is out of range. Use %s"
                    .formatted(option, value, value < min ? "at least " + min : "at most " + max));
        }
    }

    private static <T> T parse(String option, Supplier<T> parser) throws OperatorException {
        try {
            return parser.get();
        } catch (IllegalArgumentException e) {
            throw OperatorException.usage(option + ": " + Reasons.of(e));
        }
    }
}
