package io.logboom.kafka;

import io.logboom.service.Numbered;
import io.logboom.testbed.Ports;
import java.io.IOException;
import java.net.Socket;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Sends numbered records over one connection, a few thousand a second, until it is told to finish. */
final class Trickle implements AutoCloseable {
    private final FutureTask<Integer> sent;
    private volatile boolean finishing;

    Trickle(int port) {
        sent = new FutureTask<>(() -> send(port));
        Thread.ofPlatform().daemon().start(sent);
    }

    private int send(int port) throws IOException, InterruptedException {
        int count = 0;
        try (Socket socket = Ports.connect(port)) {
            for (; !finishing; count += 20) {
                socket.getOutputStream().write(Numbered.wire(count, count + 20));
                Thread.sleep(5);
            }
        }
        return count;
    }

    /** Returns how many it has sent. */
    int finish() throws ExecutionException, InterruptedException {
        close();
        return sent.get();
    }

    @Override
    public void close() {
        finishing = true;
    }
}
