package io.logboom.config;

import io.logboom.encode.Template;
import io.logboom.spool.SpoolLimits;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what all outputs that pass through a spool have in common. */
final class SpoolSettings {
    private SpoolSettings() {}

    static SpoolLimits limits(Setting output, List<InputConfig> feeding) {
        Setting spool = output.get("spool");
        long maxBytes = spool.get("max_size").size(10 * Values.GIB, Values.MIB, Long.MAX_VALUE / 2);
        Setting whenFull = spool.get("when_full");
        boolean dropsOldest = whenFull.choice(false, Map.of("block", false, "drop_oldest", true));
        for (InputConfig input : feeding) {
            if (dropsOldest && input.endpoint().acknowledges()) {
                whenFull.problem("drop_oldest would drop records that the RELP input \"%s\" has acknowledged. Use block"
                        .formatted(input.name()));
            }
        }
        return new SpoolLimits(maxBytes, dropsOldest);
    }

    /** Null if records have none. */
    static @Nullable Template key(Setting output) {
        return output.get("key").optional(Template::parse);
    }
}
