package io.logboom.bench.traffic;

import io.logboom.testbed.Ports;
import java.io.IOException;
import java.net.Socket;

/** RELP with librelp's window: at most 128 frames wait for their acknowledgement on each connection. */
public record RelpFlood(Corpus corpus, int connections) implements Transmitter {
    private static final int WINDOW = 128;

    @Override
    public void send(int port, long count) throws IOException {
        Connections.inParallel(connections, count, (from, to) -> {
            try (Socket socket = Ports.connect(port)) {
                RelpClient relp = new RelpClient(socket);
                long sent = from;
                for (long acknowledged = from; acknowledged < to; acknowledged += relp.awaitAcknowledgements()) {
                    for (; sent < Math.min(to, acknowledged + WINDOW); sent++) {
                        relp.send(corpus.records()
                                .get((int) (sent % corpus.records().size())));
                    }
                }
            }
        });
    }
}
