package io.logboom.bench.vitals;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.bench.traffic.Corpus;
import io.logboom.bench.traffic.Shapes;
import io.logboom.bench.traffic.Wire;
import io.logboom.bytes.Scan;
import io.logboom.testbed.Child;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;

/**
 * Sends at a steady rate over eight connections, and follows the output file. Each millisecond's records end with one
 * that carries the time at which they were due, so a sender that is held up counts against the receiver.
 */
public final class LatencyProbe {
    private static final int CONNECTIONS = 8;
    private static final char MARK = '^';
    private static final int MARK_DIGITS = 12;
    private static final long STEP_NANOS = 1_000_000;

    private final int port;
    private final Path file;
    private final int rate;
    private final Wire wire = new Wire(Corpus.of(Shapes.usual(), 1), Wire::line);

    public LatencyProbe(int port, Path file, int rate) {
        this.port = port;
        this.file = file;
        this.rate = rate;
    }

    /** Returns the latencies in microseconds. */
    public Histogram run(Duration length) throws IOException, InterruptedException, ExecutionException {
        Files.write(file, new byte[0]);
        long steps = length.toMillis();
        long origin = System.nanoTime();
        try (ExecutorService reader = Executors.newSingleThreadExecutor()) {
            Future<Histogram> latencies = reader.submit(() -> follow(origin, steps));
            send(origin, steps);
            return latencies.get();
        }
    }

    private void send(long origin, long steps) throws IOException {
        List<SocketChannel> sockets = new ArrayList<>();
        while (sockets.size() < CONNECTIONS) {
            sockets.add(SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port))
                    .setOption(StandardSocketOptions.TCP_NODELAY, true));
        }
        for (long step = 0; step < steps; step++) {
            LockSupport.parkNanos(origin + step * STEP_NANOS - System.nanoTime());
            Deque<ByteBuffer> slices = wire.slices(step * rate / 1000, (step + 1) * rate / 1000);
            slices.add(UTF_8.encode("<14>probe %c%012d\n".formatted(MARK, step * STEP_NANOS)));
            while (slices.getLast().hasRemaining()) {
                sockets.get((int) (step % CONNECTIONS)).write(slices.toArray(ByteBuffer[]::new));
            }
        }
        for (SocketChannel socket : sockets) {
            socket.close();
        }
    }

    @SuppressWarnings("ByteBufferBackingArray")
    private Histogram follow(long origin, long probes) throws IOException {
        Histogram micros = new Histogram(3);
        ByteBuffer buffer = ByteBuffer.allocate(1 << 18);
        byte[] bytes = buffer.array();
        try (FileChannel channel = FileChannel.open(file)) {
            for (long position = 0; micros.getTotalCount() < probes; ) {
                int end = Math.max(0, channel.read(buffer.clear(), position));
                int at = Scan.indexOf(bytes, 0, end, MARK);
                for (; at + MARK_DIGITS < end; at = Scan.indexOf(bytes, at + 1, end, MARK)) {
                    long due = origin + Scan.decimal(bytes, at + 1, at + 1 + MARK_DIGITS);
                    micros.recordValue(Math.max(0, System.nanoTime() - due) / 1000);
                }
                position += at;
                if (end < bytes.length) {
                    LockSupport.parkNanos(STEP_NANOS / 2);
                }
                if (System.nanoTime() - origin > Child.PATIENCE.toNanos()) {
                    throw new IOException("some records never reached the file");
                }
            }
        }
        return micros;
    }
}
