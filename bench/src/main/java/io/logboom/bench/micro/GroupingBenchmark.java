package io.logboom.bench.micro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.bench.traffic.Shapes;
import io.logboom.frame.LineFramer;
import io.logboom.group.Grouping;
import io.logboom.group.MergeRules;
import io.logboom.group.Preset;
import io.logboom.group.Rule;
import io.logboom.parse.FrameParser;
import io.logboom.parse.Transcoder;
import io.logboom.pattern.ByteMatcher;
import io.logboom.pattern.BytePattern;
import io.logboom.record.Field;
import io.logboom.record.Sender;
import io.logboom.stats.WallClock;
import io.logboom.stream.ByteStream;
import io.logboom.stream.Decoding;
import io.logboom.stream.Workspace;
import io.logboom.time.Zone;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

/** A Java log, a tenth of its events with a stack trace, through the framer and the grouper. Times are per line. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(GroupingBenchmark.LINES)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class GroupingBenchmark {
    static final int LINES = 20_000;
    private static final int READ_BYTES = 128 * 1024;
    private static final String HEKA = "(\\] FATAL )|(\\A\\s*.+Exception: .)|(at \\S+\\(\\S+\\))|(\\A\\s+... \\d+ more)"
            + "|(\\A\\s*Caused by:.)|(\\A\\s*Grave:)";

    @Param({"none", "start", "java", "everyRuntime", "byDate", "heka", "hekaOnJavaUtilRegex"})
    public String rule;

    private final byte[] log = log();
    private final ByteBuf socket = ByteBufAllocator.DEFAULT.directBuffer().writeBytes(log);
    private ByteStream stream;
    private long seen;

    private static byte[] log() {
        Random random = new Random(1);
        List<String> lines = new ArrayList<>();
        while (lines.size() < LINES) {
            boolean failed = random.nextInt(10) == 0;
            lines.add("2026-03-03 10:00:%02d,%03d [worker-%d] %s %s"
                    .formatted(
                            random.nextInt(60),
                            random.nextInt(1000),
                            random.nextInt(16),
                            failed ? "FATAL" : "INFO",
                            Shapes.words(random, 30 + random.nextInt(90))));
            if (failed) {
                lines.add("java.lang.IllegalStateException: " + Shapes.words(random, 30));
                for (int frames = 5 + random.nextInt(15); frames > 0; frames--) {
                    lines.add("\tat com.example.shop.orders.OrderService.step%d(OrderService.java:%d)"
                            .formatted(frames, random.nextInt(900)));
                }
            }
        }
        return (String.join("\n", lines.subList(0, LINES)) + "\n").getBytes(UTF_8);
    }

    @Setup
    public void connect() {
        Rule chosen = chosenRule();
        int size = Decoding.DEFAULT_MAX_RECORD;
        Workspace workspace = new Workspace(new Decoding(
                LineFramer::new,
                size,
                Decoding.NEVER_TRUNCATE,
                Transcoder.cutterFor(UTF_8),
                new FrameParser.Settings(false, UTF_8, false),
                chosen == null
                        ? null
                        : new Grouping(
                                () -> chosen, Grouping.Streams.BY_HEADER, 99, Duration.ofSeconds(2), size, "\n")));
        workspace.setTime(WallClock.micros(), 0);
        stream = new ByteStream(
                workspace,
                new Sender("127.0.0.1", null, Zone.UTC),
                record -> seen += record.get(Field.MESSAGE).length());
    }

    private @Nullable Rule chosenRule() {
        return switch (rule) {
            case "start" ->
                Rule.startingAt(BytePattern.compile("^\\d{4}-\\d{2}-\\d{2} ").matcher());
            case "java" -> Preset.rule(EnumSet.of(Preset.JAVA));
            case "everyRuntime" -> Preset.rule(EnumSet.range(Preset.JAVA, Preset.NODE));
            case "byDate" -> MergeRules.byDate(true).rule();
            case "heka" -> {
                ByteMatcher member = BytePattern.compile(HEKA).matcher();
                yield Rule.runsOf(line -> line.matches(member));
            }
            case "hekaOnJavaUtilRegex" -> {
                Matcher member = Pattern.compile(HEKA).matcher("");
                yield Rule.runsOf(line -> member.reset(line.toString()).find());
            }
            default -> null;
        };
    }

    @Benchmark
    public long group() {
        for (int at = 0; at < log.length; at += READ_BYTES) {
            stream.read(socket.setIndex(at, Math.min(log.length, at + READ_BYTES)));
        }
        return seen;
    }
}
