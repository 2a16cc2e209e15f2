package io.logboom.listen;

import java.util.concurrent.CompletableFuture;

/** A bound socket and its connections. The service's thread calls these methods. */
public interface Listener {
    /** Begins to take senders, or goes on with new settings for the same socket. */
    void serve(Endpoint endpoint);

    /** As a URL, with the port that was really bound. */
    String address();

    /**
     * Reads what senders have already sent, until they are quiet or the deadline passes, and closes everything.
     * Completes once each connection's last record is with its lane.
     */
    CompletableFuture<Void> close(long deadlineNanos);
}
