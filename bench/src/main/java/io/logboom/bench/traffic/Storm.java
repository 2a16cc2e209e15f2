package io.logboom.bench.traffic;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.concurrent.ThreadLocalRandom;

/** One short connection after another, each with ten records. */
public record Storm(Wire wire) implements Transmitter {
    private static final int RECORDS = 10;

    @Override
    public void send(int port, long count) throws IOException {
        for (long at = 0; at < count; at += RECORDS) {
            try (SocketChannel socket = SocketChannel.open()) {
                // From 200 addresses, since one would run out of ports.
                byte[] source = {127, 1, 0, (byte) ThreadLocalRandom.current().nextInt(1, 201)};
                socket.bind(new InetSocketAddress(InetAddress.getByAddress(source), 0));
                socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
                socket.write(wire.slices(at, Math.min(count, at + RECORDS)).toArray(ByteBuffer[]::new));
            }
        }
    }

    @Override
    public long count(long wanted) {
        return 10_000 * RECORDS;
    }
}
