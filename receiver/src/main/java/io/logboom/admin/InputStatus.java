package io.logboom.admin;

import io.logboom.log.SafeText;
import io.logboom.record.Failure;
import io.logboom.service.RunningInput;
import io.logboom.stats.InputStats;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One input at one instant. */
record InputStatus(
        String name,
        String address,
        boolean paused,
        int connections,
        double rate,
        long received,
        long bytes,
        Map<String, Long> failed,
        Map<String, Long> turnedAway) {

    static InputStatus of(RunningInput input, History.Span recent) {
        InputStats stats = input.stats();
        Map<String, Long> failed = new LinkedHashMap<>();
        for (Failure failure : Failure.values()) {
            failed.put(failure.code(), stats.failed(failure));
        }
        return new InputStatus(
                input.config().name(),
                SafeText.of(input.listener().address()),
                stats.isPaused(),
                stats.connections(),
                recent.receivedRate(List.of(stats)),
                stats.records(),
                stats.bytes(),
                failed,
                stats.turnedAway());
    }
}
