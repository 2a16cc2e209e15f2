package io.logboom.bench.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.testbed.Child;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.Deque;

/**
 * Opens all its connections, then writes to them in turn as fast as they take it.
 *
 * @param trailer sent last on each connection
 */
public record TcpFlood(Wire wire, int connections, String trailer) implements Transmitter {
    private static final int TURN_BYTES = 256 * 1024;

    @Override
    @SuppressWarnings("unchecked")
    public void send(int port, long count) throws IOException {
        try (Selector selector = Selector.open()) {
            for (int i = 0; i < connections; i++) {
                Deque<ByteBuffer> share = wire.slices(count * i / connections, count * (i + 1) / connections);
                share.add(UTF_8.encode(trailer));
                SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port))
                        .configureBlocking(false)
                        .register(selector, SelectionKey.OP_WRITE, share);
            }
            for (int open = connections; open > 0; selector.selectedKeys().clear()) {
                if (selector.select(Child.PATIENCE.toMillis()) == 0) {
                    throw new IOException("the receiver has stopped reading");
                }
                for (SelectionKey key : selector.selectedKeys()) {
                    if (writeSome((SocketChannel) key.channel(), (Deque<ByteBuffer>) key.attachment())) {
                        key.channel().close();
                        open--;
                    }
                }
            }
            selector.selectNow(); // Completes the last close.
        }
    }

    /** Enough that a pass times the records, and not the opening of their connections. */
    @Override
    public long count(long wanted) {
        return connections < 1000 ? wanted : Math.max(wanted, 200L * connections);
    }

    /** Returns whether all is written. */
    private static boolean writeSome(SocketChannel socket, Deque<ByteBuffer> share) throws IOException {
        ByteBuffer next = share.getFirst();
        int written = socket.write(next.slice(next.position(), Math.min(next.remaining(), TURN_BYTES)));
        if (!next.position(next.position() + written).hasRemaining()) {
            share.removeFirst();
        }
        return share.isEmpty();
    }
}
