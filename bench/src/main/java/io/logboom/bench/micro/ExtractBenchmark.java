package io.logboom.bench.micro;

import io.logboom.bytes.Bytes;
import io.logboom.json.JsonExtractor;
import io.logboom.json.JsonPath;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * json_extract against Jackson's tree, at the five sizes of file.d's benchmark. The wanted fields come last, so the whole
 * document is scanned.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class ExtractBenchmark {
    private static final List<String> LAST_KEYS = List.of("ts", "message", "trace_id", "span_id", "level");
    private static final String LAST_FIELDS =
            "\"ts\":\"2024-03-01T10:49:28.263Z\",\"message\":\"the request was done\","
                    + "\"trace_id\":\"4bf92f3577b3\",\"span_id\":\"00f067aa\",\"level\":\"error\"}";

    @Param({"309", "2109", "10909", "21909", "237909"})
    public int bytes;

    @Param({"1", "5"})
    public int fields;

    private final JsonMapper mapper = new JsonMapper();
    private List<String> keys = List.of();
    private JsonExtractor extractor = new JsonExtractor(List.of());
    private Bytes document = new Bytes();

    @Setup
    public void prepare() {
        StringBuilder json = new StringBuilder("{");
        for (int i = 0; json.length() + LAST_FIELDS.length() < bytes; i++) {
            json.append("\"field_%d\":\"val_%d\",".formatted(i, i));
        }
        document = Bytes.of(json + LAST_FIELDS);
        keys = LAST_KEYS.subList(LAST_KEYS.size() - fields, LAST_KEYS.size());
        extractor = new JsonExtractor(keys.stream().map(JsonPath::parse).toList());
        extractor.scan(document.array(), 0, document.length());
        if (document.length() != bytes
                || !extractor.value(fields - 1).toString().equals("error")) {
            throw new IllegalStateException("the document of " + document.length() + " bytes is not as intended");
        }
    }

    @Benchmark
    public void extract(Blackhole found) {
        extractor.scan(document.array(), 0, document.length());
        for (int i = 0; i < fields; i++) {
            found.consume(extractor.value(i).end());
        }
    }

    @Benchmark
    public void readTree(Blackhole found) {
        JsonNode tree = mapper.readTree(document.array(), 0, document.length());
        for (int i = 0; i < fields; i++) {
            found.consume(tree.get(keys.get(i)));
        }
    }
}
