package io.logboom.bench.micro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.logboom.bench.traffic.Corpus;
import io.logboom.bench.traffic.Shapes;
import io.logboom.cli.Preview;
import io.logboom.config.Config;
import io.logboom.config.ConfigException;
import io.logboom.config.InputConfig;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Records from bytes to JSON on one thread, through some steps. A step's cost is its distance from "none". */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(StepBenchmark.RECORDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class StepBenchmark {
    static final int RECORDS = 20_000;

    private static final Map<String, String> INPUTS = Map.of(
            "none", "",
            "set", "steps: [{set: {site: berlin}}]",
            "condition", "steps: [{drop: {app: [cron, anacron], severity: debug}}]",
            "id", "steps: [{id: {}}]",
            "mask", "mask: [{matches: 'password=\\S+'}]",
            "dns_none", "parse: none",
            "dns", """
                parse: none, steps: [
                  {columns: {names: [time, status, client_ip, server_ip, domain, type, response_ip, size]}},
                  {validate: {status: [NOERROR, NXDOMAIN], client_ip: {type: ip}, server_ip: {type: ip},
                    domain: {matches: '^(?:[A-Za-z0-9-]{1,63}\\.)+[A-Za-z]{2,63}$'}, type: [A, AAAA],
                    size: {matches: '^\\d+b$'}}},
                  {timestamp: {field: time, format: "%Y-%m-%dT%H:%M:%S.%fZ"}},
                  {subnet: {field: client_ip}},
                  {id: {}}]""");

    @Param({"none", "set", "condition", "id", "mask", "dns_none", "dns"})
    public String steps = "";

    private byte[] lines = {};
    private @Nullable InputConfig input;

    @Setup
    public void prepare() throws ConfigException {
        input = Config.parse(
                        "{outputs: {out: {file: out}}, inputs: {in: {listen: 'tcp://127.0.0.1:0', %s}}}"
                                .formatted(INPUTS.get(steps)),
                        Path.of("/srv"))
                .inputs()
                .getFirst();
        lines = steps.startsWith("dns")
                ? dnsLines()
                : new Corpus(Corpus.of(Shapes.usual(), 1).records().subList(0, RECORDS)).lines();
    }

    private static byte[] dnsLines() {
        Random random = new Random(1);
        return IntStream.range(0, RECORDS)
                .mapToObj(i ->
                        "2026-03-03T10:00:01.%06dZ NOERROR 10.%d.%d.7 198.51.100.53 w%d.example.com A 203.0.113.9 96b\n"
                                .formatted(i, random.nextInt(256), random.nextInt(256), random.nextInt(10_000)))
                .collect(Collectors.joining())
                .getBytes(UTF_8);
    }

    @Benchmark
    public void toJson() throws IOException {
        new Preview(requireNonNull(input), null, new PrintStream(OutputStream.nullOutputStream()))
                .feed(new ByteArrayInputStream(lines), 128 * 1024);
    }
}
