package io.logboom.systemd;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.log.Reasons;
import io.logboom.log.ThrottledLog;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.unix.DomainSocketAddress;
import io.netty.channel.unix.Socket;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The datagram socket that systemd listens on. The JDK has no Unix datagram sockets, so these are Netty's. */
final class NotifySocket {
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final ThrottledLog log = new ThrottledLog(NotifySocket.class);
    private final String name;

    /** {@code name} is a path, or {@code @} and a name in the abstract namespace. */
    NotifySocket(String name) {
        this.name = name;
    }

    /** A failure is only logged: records matter more than the report on them. */
    void send(String message) {
        try {
            connectAndSend(message.getBytes(UTF_8));
        } catch (IOException e) {
            log.warn(() -> "Cannot notify systemd at " + name + " (NOTIFY_SOCKET): " + Reasons.of(e));
        }
    }

    /** Connects each time, since systemd makes its socket anew when it is upgraded. */
    private void connectAndSend(byte[] message) throws IOException {
        if (!Epoll.isAvailable()) {
            throw new IOException("Netty's native library did not load");
        }
        ByteBuffer bytes = ByteBuffer.allocateDirect(message.length).put(message);
        Socket socket = Socket.newSocketDomainDgram();
        try {
            socket.connect(new DomainSocketAddress(name.startsWith("@") ? "\0" + name.substring(1) : name));
            long start = System.nanoTime();
            // The socket does not block, and a busy systemd's queue may be full.
            while (socket.write(bytes, 0, message.length) == 0) {
                if (System.nanoTime() - start > PATIENCE_NANOS) {
                    throw new IOException("it takes no messages");
                }
                LockSupport.parkNanos(RETRY_NANOS);
            }
        } finally {
            socket.close();
        }
    }
}
