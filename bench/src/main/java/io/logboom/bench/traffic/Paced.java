package io.logboom.bench.traffic;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.WritableByteChannel;
import java.util.concurrent.locks.LockSupport;

/** One write for each record, at a steady rate. */
public record Paced(Wire wire, int perSecond, boolean datagrams) implements Transmitter {
    public static Paced datagrams(Corpus corpus, int perSecond) {
        return new Paced(new Wire(corpus, record -> record), perSecond, true);
    }

    public static Paced lines(Corpus corpus, int perSecond) {
        return new Paced(new Wire(corpus, Wire::line), perSecond, false);
    }

    @Override
    public void send(int port, long count) throws IOException {
        InetSocketAddress to = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
        try (WritableByteChannel socket = datagrams
                ? DatagramChannel.open().connect(to)
                : SocketChannel.open(to).setOption(StandardSocketOptions.TCP_NODELAY, true)) {
            long start = System.nanoTime();
            for (long sent = 0; sent < count; sent++) {
                long early = start + sent * 1_000_000_000L / perSecond - System.nanoTime();
                if (early > 0) {
                    LockSupport.parkNanos(early);
                }
                socket.write(wire.slices(sent, sent + 1).getFirst());
            }
        }
    }

    @Override
    public long count(long wanted) {
        // CPU time is read in steps of 10 ms, and a trickle takes few of them.
        return Math.max(2L * perSecond, 8000);
    }

    /** A receiver that is not warm yet drops what its socket cannot hold. */
    @Override
    public long firstCount(long wanted) {
        return Math.min(perSecond, 20_000);
    }
}
