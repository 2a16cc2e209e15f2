package io.logboom.listen;

import io.logboom.lane.Lane;
import io.logboom.log.ThrottledLog;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Why a sender was turned away. Each reason has a counter and its own share of the log, so none drowns another. */
enum Refusal {
    NOT_ALLOWED,
    MAX_CONNECTIONS,
    RATE_LIMIT,
    HANDSHAKE_TIMEOUT,
    TLS_HANDSHAKE,
    PROXY_HEADER,
    WRONG_PROTOCOL,
    BAD_FRAME,
    KERNEL_DROP;

    private static final List<ThrottledLog> LOGS =
            Stream.of(values()).map(_ -> new ThrottledLog(Refusal.class)).toList();

    private final String label = name().toLowerCase(Locale.ROOT);

    /** Counts, and logs "Input NAME " followed by the event. Any thread may call this. */
    @SuppressWarnings("EnumOrdinal")
    void report(Lane lane, long count, Supplier<String> event) {
        lane.stats().turnedAway(label, count);
        LOGS.get(ordinal()).warn(() -> "Input " + lane.inputName() + " " + event.get());
    }
}
