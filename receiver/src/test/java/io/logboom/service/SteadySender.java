package io.logboom.service;

import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Sends numbered records over one connection until told to finish. It rests in mid-record, where harm is likeliest. */
public final class SteadySender implements AutoCloseable {
    private static final int RECORDS_PER_BURST = 25;

    private final Socket socket;
    private final int first;
    private final FutureTask<Integer> sending = new FutureTask<>(this::send);
    private volatile boolean finishing;

    public SteadySender(Socket socket, int first) {
        this.socket = socket;
        this.first = first;
        Thread.ofPlatform().daemon().start(sending);
    }

    private int send() throws IOException, InterruptedException {
        OutputStream out = socket.getOutputStream();
        int next = first;
        do {
            byte[] burst = Numbered.wire(next, next + RECORDS_PER_BURST);
            int cut = burst.length - 30;
            out.write(burst, 0, cut);
            Thread.sleep(5);
            out.write(burst, cut, burst.length - cut);
            next += RECORDS_PER_BURST;
        } while (!finishing);
        return next;
    }

    /** Returns the lines that it has sent. Throws if the receiver has closed the connection. */
    public List<String> finish() throws ExecutionException, InterruptedException {
        finishing = true;
        return Numbered.lines(first, sending.get());
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
