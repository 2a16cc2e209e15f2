package io.logboom.time;

import io.logboom.bytes.Scan;

/**
 * Reads one time stamp that starts at a known place. Each shape's method returns where the stamp ends, or
 * {@link #NONE}; {@link #resolve} then gives its instant. Reused by one thread.
 */
public final class StampReader extends StampCursor {
    public static final int NONE = -1;

    private final FormattedStamp formatted = new FormattedStamp(this);

    /** {@code 2024-03-18T08:15:42.5+01:00}; also with a space for the T, slashes, no padding or no zone. */
    public int iso(byte[] text, int start, int limit) {
        begin(text, start, limit);
        parts.year = fourDigits();
        int separator = peek(0);
        if (parts.year < 0 || !(skip('-') || skip('/'))) {
            return NONE;
        }
        parts.month = oneOrTwoDigits();
        if (!skip(separator)) {
            return NONE;
        }
        parts.day = oneOrTwoDigits();
        if (!(skip('T') || skip(' ') || skip('t')) || !time()) {
            return NONE;
        }
        zone();
        return at;
    }

    /** {@code Mar 18 08:15:42}; a weekday may lead, and a year stand before the month, before the time or after it. */
    public int bsd(byte[] text, int start, int limit) {
        begin(text, start, limit);
        if (Scan.isDigit(peek(0))) {
            parts.year = fourDigits();
            if (parts.year < 0 || !skip(' ')) {
                return NONE;
            }
        }
        parts.month = name(MONTH_CODES);
        if (parts.month == 0 && name(WEEKDAY_CODES) > 0 && skip(' ')) {
            parts.month = name(MONTH_CODES);
        }
        if (parts.month == 0 || !spaces()) {
            return NONE;
        }
        parts.day = oneOrTwoDigits();
        optionalYear();
        if (parts.day < 0 || !spaces() || !time()) {
            return NONE;
        }
        optionalYear();
        if (zone()) {
            optionalYear();
        }
        return at;
    }

    /** {@code 03/18/2024:08:15:42 GMT}. The month is first, unless only the day can be. */
    public int numeric(byte[] text, int start, int limit) {
        begin(text, start, limit);
        int first = oneOrTwoDigits();
        int separator = peek(0);
        if (first < 0 || !(skip('/') || skip('-'))) {
            return NONE;
        }
        int second = oneOrTwoDigits();
        parts.month = first > 12 ? second : first;
        parts.day = first > 12 ? first : second;
        parts.year = skip(separator) ? fourDigits() : NONE;
        if (parts.year < 0 || !(skip(':') || skip('-') || skip(' ')) || !time()) {
            return NONE;
        }
        zone();
        return at;
    }

    /** {@code 1710749742.25}: seconds since 1970. */
    public int epoch(byte[] text, int start, int limit) {
        begin(text, start, limit);
        at = Scan.skipDigits(text, start, limit);
        if (at == start || at - start > 10) {
            return NONE;
        }
        parts.setEpochSeconds(Scan.decimal(text, start, at));
        fraction();
        return at;
    }

    /** A stamp in a given format. One that has a time alone lies within twelve hours of its receipt. */
    public int formatted(TimeFormat format, byte[] text, int start, int limit) {
        begin(text, start, limit);
        return formatted.read(format) ? at : NONE;
    }

    /**
     * Sets {@code into} to the stamp last read, or returns false if its date does not exist. With no zone it is in
     * {@code zone}; with no year, in the latest that puts it at most 31 days after {@code received}.
     */
    public boolean resolve(Zone zone, Moment received, Moment into) {
        return parts.resolve(zone, received.seconds(), into);
    }
}
