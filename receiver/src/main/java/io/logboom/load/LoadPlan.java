package io.logboom.load;

import java.time.Duration;

/**
 * What to send, and where. It ends at {@code duration} or {@code records}, whichever comes first.
 *
 * @param rate records a second over all connections; 0 for as many as are taken
 * @param minBytes a record's least size, header included and framing not
 */
public record LoadPlan(
        Destination destination,
        int connections,
        long rate,
        Duration duration,
        long records,
        int minBytes,
        int maxBytes,
        int hosts) {
    /** Room for the longest header. */
    public static final int MIN_RECORD_BYTES = 80;

    public static final int MAX_DATAGRAM_BYTES = 65_507;
}
