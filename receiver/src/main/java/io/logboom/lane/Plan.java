package io.logboom.lane;

import io.logboom.config.InputConfig;
import io.logboom.output.Output;
import io.logboom.stats.InputStats;
import java.util.Map;

/** What an input's lanes do with records. A reload replaces it as a whole. */
public record Plan(InputConfig input, InputStats stats, Map<String, Output> outputs) {}
