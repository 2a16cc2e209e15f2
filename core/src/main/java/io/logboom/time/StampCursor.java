package io.logboom.time;

import static io.logboom.time.StampReader.NONE;

import io.logboom.bytes.Scan;
import java.util.Arrays;

/** Reads the pieces that time stamps of all shapes are made of. */
abstract class StampCursor {
    private static final String MONTHS = "janfebmaraprmayjunjulaugsepoctnovdec";
    private static final String WEEKDAYS = "montuewedthufrisatsun";
    static final int[] MONTH_CODES = codesOf(MONTHS);
    static final int[] WEEKDAY_CODES = codesOf(WEEKDAYS);
    private static final int[] NANOS_PER_UNIT = {
        0, 100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1000, 100, 10, 1
    };

    final StampParts parts = new StampParts();
    byte[] bytes = {};
    int at;
    int end;

    void begin(byte[] text, int start, int limit) {
        bytes = text;
        at = start;
        end = limit;
        parts.clear();
    }

    boolean time() {
        int hour = oneOrTwoDigits();
        if (end - at < 6 || bytes[at] != ':' || bytes[at + 3] != ':') {
            return false;
        }
        boolean exists = parts.setTime(hour, twoDigitsAt(at + 1), twoDigitsAt(at + 4));
        at += 6;
        fraction();
        return exists && !Scan.isDigit(peek(0));
    }

    void fraction() {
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
        takeFraction(first, last);
    }

    void takeFraction(int first, int last) {
        int kept = Math.min(last - first, 9);
        parts.nanos = (int) Scan.decimal(bytes, first, first + kept) * NANOS_PER_UNIT[kept];
        parts.nineDigits = kept > 6;
        at = last;
    }

    void optionalYear() {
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

    boolean zone() {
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
    boolean offset(boolean needsMinutes) {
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
    int name(int[] codes) {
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

    int oneOrTwoDigits() {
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

    int fourDigits() {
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
    boolean spaces() {
        boolean found = skip(' ');
        skip(' ');
        return found;
    }

    boolean skip(int expected) {
        if (at < end && bytes[at] == expected) {
            at++;
            return true;
        }
        return false;
    }

    int peek(int ahead) {
        return at + ahead < end ? bytes[at + ahead] & 0xFF : NONE;
    }
}
