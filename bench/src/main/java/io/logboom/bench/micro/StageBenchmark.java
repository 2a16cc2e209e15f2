package io.logboom.bench.micro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.batch.Chunk;
import io.logboom.batch.ChunkEncoder;
import io.logboom.bench.traffic.Corpus;
import io.logboom.bench.traffic.Shapes;
import io.logboom.bytes.Bytes;
import io.logboom.encode.Format;
import io.logboom.frame.AutoFramer;
import io.logboom.frame.FrameSink;
import io.logboom.frame.Framer;
import io.logboom.frame.Pieces;
import io.logboom.parse.Transcoder;
import io.logboom.record.Failure;
import io.logboom.record.Field;
import io.logboom.record.RecordSink;
import io.logboom.record.Sender;
import io.logboom.stats.WallClock;
import io.logboom.stream.ByteStream;
import io.logboom.stream.Decoding;
import io.logboom.stream.Workspace;
import io.logboom.time.Zone;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The race's records through the framer, then also the parser, then also an encoder. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(StageBenchmark.RECORDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class StageBenchmark {
    static final int RECORDS = 20_000;
    private static final int READ_BYTES = 128 * 1024;

    private final byte[] lines =
            new Corpus(Corpus.of(Shapes.usual(), 1).records().subList(0, RECORDS)).lines();
    private final ByteBuf socket = ByteBufAllocator.DEFAULT.directBuffer().writeBytes(lines);
    private final Bytes window = new Bytes();
    private final Chunk chunk = new Chunk();
    private long seen;

    private final Framer framer = new AutoFramer(new Pieces(1 << 18, Transcoder.cutterFor(UTF_8), new FrameSink() {
        @Override
        public void frame(byte[] bytes, int start, int end) {
            seen += end - start;
        }

        @Override
        public void piece(byte[] bytes, int start, int end, Failure failure, boolean last) {
            throw new IllegalStateException("no record is that long");
        }
    }));
    private final ByteStream parsing =
            stream(record -> seen += record.get(Field.MESSAGE).length());
    private final ByteStream json = encoding(Format.JSON);
    private final ByteStream raw = encoding(Format.RAW);

    private static ByteStream stream(RecordSink sink) {
        Workspace workspace = new Workspace(Decoding.defaults());
        workspace.setTime(WallClock.micros(), 0);
        return new ByteStream(workspace, new Sender("127.0.0.1", null, Zone.UTC), sink);
    }

    private ByteStream encoding(Format format) {
        ChunkEncoder encoder = new ChunkEncoder(format.lineEncoder("in", true), null, null);
        return stream(record -> encoder.append(chunk, record));
    }

    private long read(ByteStream stream) {
        for (int at = 0; at < lines.length; at += READ_BYTES) {
            chunk.clear();
            stream.read(socket.setIndex(at, Math.min(lines.length, at + READ_BYTES)));
        }
        return seen + chunk.usedBytes();
    }

    /** What moving each read into the window costs. */
    @Benchmark
    public int window() {
        for (int at = 0; at < lines.length; at += READ_BYTES) {
            window.clear();
            window.append(socket.setIndex(at, Math.min(lines.length, at + READ_BYTES)));
        }
        return window.length();
    }

    /** The alternative to the window: Netty's own word-wise search for line ends, in its buffer. */
    @Benchmark
    public int linesInByteBuf() {
        int count = 0;
        for (int at = 0; at < lines.length; count++) {
            at = socket.indexOf(at, lines.length, (byte) '\n') + 1;
        }
        return count;
    }

    @Benchmark
    public long frame() {
        return framer.cut(lines, 0, lines.length) + seen;
    }

    @Benchmark
    public long frameAndParse() {
        return read(parsing);
    }

    @Benchmark
    public long frameParseAndJson() {
        return read(json);
    }

    @Benchmark
    public long frameParseAndRaw() {
        return read(raw);
    }
}
