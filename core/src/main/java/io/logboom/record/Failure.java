package io.logboom.record;

import java.util.Locale;

/** Why a record failed. A failed record is still delivered, with its code in the field {@code failure}. */
public enum Failure {
    TOO_LONG(false),
    UNFINISHED(false),
    TRUNCATED(true),
    INVALID(true);

    private final boolean deadLetter;

    Failure(boolean deadLetter) {
        this.deadLetter = deadLetter;
    }

    public String code() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether it goes to the dead letters rather than to the usual outputs. */
    public boolean isDeadLetter() {
        return deadLetter;
    }
}
