package io.logboom.time;

/** A reused point in time, within the years 1 to 9999. */
public final class Moment {
    private static final long FIRST_SECOND = (long) Days.sinceEpoch(1, 1, 1) * Days.SECONDS;
    private static final long LAST_SECOND = (long) Days.sinceEpoch(10_000, 1, 1) * Days.SECONDS - 1;

    private long seconds;
    private int nanos;
    private boolean nineDigits;

    public static boolean isInRange(long epochSeconds) {
        return epochSeconds >= FIRST_SECOND && epochSeconds <= LAST_SECOND;
    }

    /** With {@code nineDigits} it is written to the nanosecond, else to the microsecond. */
    public void set(long epochSeconds, int nanos, boolean nineDigits) {
        this.seconds = epochSeconds;
        this.nanos = nanos;
        this.nineDigits = nineDigits;
    }

    public void set(Moment other) {
        set(other.seconds, other.nanos, other.nineDigits);
    }

    public void setMicros(long epochMicros) {
        set(Math.floorDiv(epochMicros, 1_000_000), Math.floorMod(epochMicros, 1_000_000) * 1000, false);
    }

    public long seconds() {
        return seconds;
    }

    public int nanos() {
        return nanos;
    }

    public long micros() {
        return seconds * 1_000_000 + nanos / 1000;
    }

    public boolean hasNineDigits() {
        return nineDigits;
    }
}
