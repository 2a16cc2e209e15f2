package io.logboom.service;

import io.logboom.config.OutputConfig;
import io.logboom.output.Output;

/** An output, with the config that it was started from. */
public record RunningOutput(OutputConfig config, Output output) {}
