package io.logboom.bench.endurance;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.logboom.bench.traffic.RelpClient;
import io.logboom.testbed.Ports;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;

/** A RELP client that numbers its records, and sends again what was not acknowledged when a connection ends. */
final class NumberedSender implements AutoCloseable {
    static final Pattern MARK = Pattern.compile("~(\\d+):(\\d+)~");

    private static final int WINDOW = 128;
    private static final Duration BETWEEN_WINDOWS = Duration.ofMillis(40);

    private final int id;
    private final int port;
    private final Thread thread;
    private volatile Socket socket = new Socket();
    private volatile int acknowledged;
    private volatile boolean resting;
    private volatile boolean closed;

    NumberedSender(int id, int port) {
        this.id = id;
        this.port = port;
        this.thread = Thread.ofPlatform().daemon().start(this::run);
    }

    /** Records 0 up to this one, excluded, were acknowledged. */
    int acknowledged() {
        return acknowledged;
    }

    void rest(boolean now) {
        resting = now;
    }

    /** With a reset, as a firewall does it. */
    void cut() {
        try (Socket open = socket) {
            open.setSoLinger(true, 0);
        } catch (IOException e) {
            // It was cut already.
        }
    }

    private void run() {
        while (!closed) {
            try (Socket connection = Ports.connect(port)) {
                socket = connection;
                converse(new RelpClient(connection));
            } catch (IOException e) {
                LockSupport.parkNanos(BETWEEN_WINDOWS.toNanos());
            }
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only this thread writes it.
    private void converse(RelpClient relp) throws IOException {
        int sent = acknowledged;
        while (!closed) {
            for (; !resting && sent < acknowledged + WINDOW; sent++) {
                relp.send("<14>1 - sender-%d faults - - - ~%d:%d~"
                        .formatted(id, id, sent)
                        .getBytes(US_ASCII));
            }
            if (sent > acknowledged) {
                acknowledged += relp.awaitAcknowledgements();
            }
            LockSupport.parkNanos(BETWEEN_WINDOWS.toNanos());
        }
    }

    @Override
    public void close() {
        closed = true;
        cut();
        LockSupport.unpark(thread);
    }
}
