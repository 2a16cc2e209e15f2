package io.logboom.bench.traffic;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** Runs a blocking sender for each connection. */
final class Connections {
    @FunctionalInterface
    interface Share {
        /** Sends the records {@code [from, to)}. */
        void send(long from, long to) throws IOException, InterruptedException;
    }

    private Connections() {}

    static void inParallel(int connections, long count, Share share) throws IOException {
        List<Callable<Boolean>> senders = IntStream.range(0, connections)
                .<Callable<Boolean>>mapToObj(i -> () -> {
                    share.send(count * i / connections, count * (i + 1) / connections);
                    return true;
                })
                .toList();
        try (ExecutorService threads = Executors.newFixedThreadPool(connections)) {
            for (Future<Boolean> sender : threads.invokeAll(senders)) {
                sender.get();
            }
        } catch (InterruptedException | ExecutionException e) {
            throw new IOException("a sender failed: " + e.getMessage(), e);
        }
    }
}
