package io.logboom.spool;

/** An output's {@code spool} setting. */
public record SpoolLimits(long maxBytes, boolean dropsOldest) {}
