package io.logboom.admin;

import io.logboom.service.RunningOutput;
import io.logboom.stats.OutputStats;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One output at one instant. Invariant: taken = delivered + inFlight + all of dropped.
 *
 * @param state ok, failing or blocked
 * @param readings the figures that only some outputs have, such as {@code spool_bytes}
 */
record OutputStatus(
        String name,
        String state,
        double rate,
        @Nullable Double p99Millis,
        long taken,
        long delivered,
        long inFlight,
        Map<String, Long> dropped,
        long ringBytes,
        long ringCapacityBytes,
        Map<String, Long> readings,
        @Nullable LastError lastError) {
    static final String OK = "ok";
    static final String FAILING = "failing";
    static final String BLOCKED = "blocked";
    static final String SPOOL_BYTES = "spool_bytes";

    record LastError(String reason, long ageSeconds) {}

    static OutputStatus of(RunningOutput running, History.Span recent) {
        OutputStats stats = running.output().stats();
        // Read before taken is, so that what is in flight is never negative.
        long delivered = stats.delivered();
        Map<String, Long> dropped = stats.dropped();
        long taken = stats.taken();
        OutputStats.Trouble trouble = stats.lastError();
        return new OutputStatus(
                running.config().name(),
                stats.isBlocked() ? BLOCKED : stats.isFailing() ? FAILING : OK,
                recent.deliveredRate(List.of(stats)),
                recent.percentileMillis(List.of(stats), 0.99),
                taken,
                delivered,
                taken - delivered - Status.sum(dropped),
                dropped,
                running.output().ring().heldBytes(),
                running.output().ring().capacityBytes(),
                stats.readings(),
                trouble == null ? null : new LastError(trouble.reason(), Status.secondsSince(trouble.since())));
    }
}
