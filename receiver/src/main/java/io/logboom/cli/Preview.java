package io.logboom.cli;

import io.logboom.batch.Chunk;
import io.logboom.batch.ChunkEncoder;
import io.logboom.config.InputConfig;
import io.logboom.config.OutputConfig;
import io.logboom.encode.Format;
import io.logboom.output.Sink;
import io.logboom.record.RecordSink;
import io.logboom.record.RecordView;
import io.logboom.record.Sender;
import io.logboom.stats.WallClock;
import io.logboom.stream.ByteStream;
import io.logboom.stream.Workspace;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** One connection from 127.0.0.1, through the stages that {@code run} uses, with no thread, socket or file. */
public final class Preview {
    private static final int PRINT_AT_BYTES = 256 * 1024;

    private final PrintStream out;
    private final ChunkEncoder encoder;
    private final Sink sink;
    private final Chunk chunk = new Chunk();
    private final Workspace workspace;
    private final ByteStream stream;

    /** With no output, every record is printed as JSON. */
    public Preview(InputConfig input, @Nullable OutputConfig output, PrintStream out) {
        this.out = out;
        RecordSink print = this::print;
        RecordSink ignore = _ -> {};
        RecordSink stages;
        if (output == null) {
            encoder = new ChunkEncoder(Format.JSON.lineEncoder(input.name(), true), null, null);
            sink = lines -> out.write(lines.values().array(), 0, lines.values().length());
            stages = input.route().connect(print, _ -> ignore);
        } else {
            encoder = output.target().encoder(input.name());
            sink = output.target().preview(out);
            stages = input.route().connect(ignore, name -> name.equals(output.name()) ? print : ignore);
        }
        workspace = new Workspace(input.decoding());
        InetAddress loopback = InetAddress.getLoopbackAddress();
        stream = new ByteStream(
                workspace, new Sender("127.0.0.1", null, input.zones().of(loopback)), stages);
    }

    /** No time passes for ages and timeouts; the end of the bytes is a close and a stop. */
    public void feed(InputStream in, int readBytes) throws IOException {
        byte[] bytes = new byte[Math.max(readBytes, 128 * 1024)];
        ByteBuf read = Unpooled.wrappedBuffer(bytes);
        for (int count = in.read(bytes); count >= 0 && stream.error() == null; count = in.read(bytes)) {
            workspace.setTime(WallClock.micros(), 0);
            for (int at = 0; at < count && stream.error() == null; at += readBytes) {
                stream.read(read.setIndex(at, Math.min(count, at + readBytes)));
            }
            printChunk();
            if (out.checkError()) {
                return;
            }
        }
        if (stream.error() != null) {
            System.err.println("logboom: the connection would be closed here: " + stream.error());
        }
        stream.close();
        printChunk();
        sink.close();
        out.flush();
    }

    private void print(RecordView record) {
        encoder.append(chunk, record);
        if (chunk.usedBytes() >= PRINT_AT_BYTES) {
            printChunk();
        }
    }

    private void printChunk() {
        if (!chunk.isEmpty()) {
            sink.write(chunk);
            chunk.clear();
        }
    }
}
