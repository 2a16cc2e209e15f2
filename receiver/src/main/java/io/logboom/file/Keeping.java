package io.logboom.file;

/**
 * An output's {@code rotate} and {@code retain}. {@link #NO_LIMIT} turns a figure off.
 *
 * @param periodMillis periods count from 1970, so that a day ends at midnight UTC
 */
public record Keeping(
        long rotateBytes, long periodMillis, Compression compression, long retainMillis, long retainBytes) {
    public static final long NO_LIMIT = Long.MAX_VALUE;
    public static final Keeping FOREVER = new Keeping(NO_LIMIT, NO_LIMIT, Compression.NONE, NO_LIMIT, NO_LIMIT);

    /** Whether a file last written at one time is due for rotation at another. */
    boolean isLaterPeriod(long writtenMillis, long nowMillis) {
        return nowMillis / periodMillis > writtenMillis / periodMillis;
    }
}
