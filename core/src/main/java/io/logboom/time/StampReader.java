package io.logboom.time;

import io.logboom.bytes.Scan;
import java.util.Arrays;

/**
 * Reads one time stamp that starts at a known place. Each shape's method returns where the stamp ends, or
 * {@link #NONE}; {@link #resolve} then gives its instant. Reused by one thread.
 */
public final class StampReader {
    public static final int NONE = -1;

    private static final String MONTHS = "janfebmaraprmayjunjulaugsepoctnovdec";
    private static final String WEEKDAYS = "montuewedthufrisatsun";
    private static final int[] MONTH_CODES = codesOf(MONTHS);
    private static final int[] WEEKDAY_CODES = codesOf(WEEKDAYS);
    private static final int[] NANOS_PER_UNIT = {
        0, 100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1000, 100, 10, 1
    };

    private final StampParts parts = new StampParts();
    private byte[] bytes = {};
    private int at;
    private int end;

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
        long seconds = Scan.decimal(text, start, at);
        int epochDay = (int) (seconds / Days.SECONDS);
        parts.year = Days.yearOf(epochDay);
        parts.month = Days.monthOf(parts.year, epochDay);
        parts.day = epochDay - Days.sinceEpoch(parts.year, parts.month, 1) + 1;
        parts.secondOfDay = (int) (seconds % Days.SECONDS);
        parts.offsetSeconds = 0;
        fraction();
        return at;
    }

    /**
     * Sets {@code into} to the stamp last read, or returns false if its date does not exist. With no zone it is in
     * {@code zone}; with no year, in the latest that puts it at most 31 days after {@code received}.
     */
    public boolean resolve(Zone zone, Moment received, Moment into) {
        return parts.resolve(zone, received.seconds(), into);
    }

    private void begin(byte[] text, int start, int limit) {
        bytes = text;
        at = start;
        end = limit;
        parts.clear();
    }

    private boolean time() {
        int hour = oneOrTwoDigits();
        if (end - at < 6 || bytes[at] != ':' || bytes[at + 3] != ':') {
            return false;
        }
        boolean exists = parts.setTime(hour, twoDigitsAt(at + 1), twoDigitsAt(at + 4));
        at += 6;
        fraction();
        return exists && !Scan.isDigit(peek(0));
    }

    private void fraction() {
        int mark = peek(0);
        if (mark != '.' && mark != ',' && mark != ':') {
            return;
        }
        int first = at + 1;
        int last = Scan.skipDigits(bytes, first, end);
        int digits = last - first;
        // Only milliseconds follow a colon; other digits after one are not ours.
        if (digits == 0 || (mark == ':' && digits != 3)) {
            return;
        }
        int kept = Math.min(digits, 9);
        parts.nanos = (int) Scan.decimal(bytes, first, first + kept) * NANOS_PER_UNIT[kept];
        parts.nineDigits = digits > 6;
        at = last;
    }

    private void optionalYear() {
        if (parts.year != StampParts.NO_YEAR || peek(0) != ' ' || !Scan.isDigit(peek(3))) {
            return;
        }
        int before = at++;
        int year = fourDigits();
        if (year >= 1970 && year < 2200 && endsWord()) {
            parts.year = year;
        } else {
            at = before;
        }
    }

    private boolean zone() {
        if (skip('Z') || skip('z')) {
            parts.offsetSeconds = 0;
            return true;
        }
        int before = at;
        boolean apart = skip(' ');
        if (offset(apart) || zoneName()) {
            return true;
        }
        at = before;
        return false;
    }

    /** Hours alone count only when attached: after a space, "-5" is more likely text. */
    private boolean offset(boolean needsMinutes) {
        int sign = peek(0);
        if (sign != '+' && sign != '-') {
            return false;
        }
        int before = at++;
        int hours = oneOrTwoDigits();
        int minutesAt = peek(0) == ':' ? at + 1 : at;
        int minutes = end - minutesAt >= 2 ? twoDigitsAt(minutesAt) : NONE;
        if (minutes >= 0) {
            at = minutesAt + 2;
        }
        if (hours < 0 || hours > 23 || minutes > 59 || (needsMinutes && minutes < 0) || Scan.isDigit(peek(0))) {
            at = before;
            return false;
        }
        parts.offsetSeconds = (sign == '-' ? -60 : 60) * (hours * 60 + Math.max(minutes, 0));
        return true;
    }

    private boolean zoneName() {
        int start = at;
        while (at - start < 5 && peek(0) >= 'A' && peek(0) <= 'Z') {
            at++;
        }
        int named = at - start < 3 ? ZoneNames.NOT_A_ZONE : ZoneNames.offsetSeconds(bytes, start, at);
        if (named == 0 && offset(false)) {
            return true;
        }
        if (named == ZoneNames.NOT_A_ZONE || !endsWord()) {
            return false;
        }
        parts.offsetSeconds = named;
        return true;
    }

    private boolean endsWord() {
        int next = peek(0);
        return next == NONE || next == ' ' || next == ']' || (next == ':' && !Character.isLetterOrDigit(peek(1)));
    }

    /** The place, from 1, of the next three letters among the names, in any case; else 0. */
    private int name(int[] codes) {
        if (end - at >= 3) {
            int code = codeOf(bytes[at], bytes[at + 1], bytes[at + 2]);
            for (int i = 0; i < codes.length; i++) {
                if (codes[i] == code) {
                    at += 3;
                    return i + 1;
                }
            }
        }
        return 0;
    }

    private static int codeOf(int first, int second, int third) {
        return (first << 16 | second << 8 | third) | 0x202020;
    }

    private static int[] codesOf(String names) {
        int[] codes = new int[names.length() / 3];
        Arrays.setAll(codes, i -> codeOf(names.charAt(3 * i), names.charAt(3 * i + 1), names.charAt(3 * i + 2)));
        return codes;
    }

    private int oneOrTwoDigits() {
        int first = peek(0);
        if (!Scan.isDigit(first)) {
            return NONE;
        }
        int second = peek(1);
        if (!Scan.isDigit(second)) {
            at++;
            return first - '0';
        }
        at += 2;
        return (first - '0') * 10 + second - '0';
    }

    private int fourDigits() {
        if (end - at < 4) {
            return NONE;
        }
        int high = twoDigitsAt(at);
        int low = twoDigitsAt(at + 2);
        at += 4;
        return (high | low) < 0 ? NONE : high * 100 + low;
    }

    private int twoDigitsAt(int place) {
        int tens = bytes[place] - '0';
        int ones = bytes[place + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? NONE : tens * 10 + ones;
    }

    /** One space, or the two that pad a number. */
    private boolean spaces() {
        boolean found = skip(' ');
        skip(' ');
        return found;
    }

    private boolean skip(int expected) {
        if (at < end && bytes[at] == expected) {
            at++;
            return true;
        }
        return false;
    }

    private int peek(int ahead) {
        return at + ahead < end ? bytes[at + ahead] & 0xFF : NONE;
    }
}
