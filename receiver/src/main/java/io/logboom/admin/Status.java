package io.logboom.admin;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/**
 * The service at one instant: what the page and {@code logboom status} show. It holds no record's contents.
 *
 * @param unready why it cannot take records now; empty if it can
 * @param recent the last few seconds
 */
record Status(
        String version,
        long uptimeSeconds,
        List<String> unready,
        boolean lastReloadFailed,
        History.Point recent,
        List<InputStatus> inputs,
        List<OutputStatus> outputs,
        List<IdleSpool> spoolsWithoutOutput,
        Senders senders,
        List<History.Point> history) {

    /** Jackson is loaded by the first request for JSON, not at the start. */
    private static final class Writer {
        static final JsonMapper MAPPER = JsonMapper.builder()
                .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .build();
    }

    @JsonProperty
    List<Trouble> troubles() {
        return Trouble.in(this);
    }

    @JsonProperty
    String verdict() {
        return Trouble.verdict(troubles());
    }

    String toJson() {
        return Writer.MAPPER.writeValueAsString(this);
    }

    static long sum(Map<String, Long> counts) {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    static long secondsSince(Instant then) {
        return Math.max(Duration.between(then, Instant.now()).toSeconds(), 0);
    }
}
