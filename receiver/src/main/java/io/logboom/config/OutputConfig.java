package io.logboom.config;

import io.logboom.output.Target;

/** One output. The fingerprint is equal for outputs that write the same way, so that a reload can leave them running */
public record OutputConfig(String name, Target target, String fingerprint) {}
