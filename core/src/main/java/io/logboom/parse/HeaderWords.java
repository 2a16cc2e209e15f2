package io.logboom.parse;

import io.logboom.bytes.Scan;
import io.logboom.bytes.Words;
import java.util.HexFormat;

/** Tells the words of a header from the first words of a message. An {@code endOf} that finds none returns start. */
final class HeaderWords {
    private static final int LETTER = 1;
    private static final int DIGIT = 2;
    private static final int DOT = 4;
    private static final int DASH = 8;
    private static final int OTHER_IN_NAME = 16;
    private static final int IN_HOST = LETTER | DIGIT | DOT | DASH;
    private static final byte[] CLASSES = new byte[256];

    private static final String[] LEVELS =
            "TRACE DEBUG INFO NOTICE WARN WARNING ERROR ERR SEVERE FATAL CRIT CRITICAL ALERT EMERG".split(" ");

    static {
        for (int c = '!'; c < CLASSES.length; c++) {
            CLASSES[c] = (byte) classOf(c);
        }
    }

    private HeaderWords() {}

    private static int classOf(int c) {
        if (Scan.isDigit(c)) {
            return DIGIT;
        }
        if (c >= 0x80 || Character.isLetter(c)) {
            return LETTER;
        }
        return switch (c) {
            case '.' -> DOT;
            case '-', '_' -> DASH;
            // These end a tag, or belong to CEF, CSV, JSON, XML and key=value text.
            case ':', '[', ']', '=', '"', '\'', '|', ',', ';', '{', '}', '<', '>', '%', 0x7F -> 0;
            default -> OTHER_IN_NAME;
        };
    }

    /** A name with a letter in it, or an address; never a number, a date or a level such as INFO. */
    static int endOfHost(byte[] bytes, int start, int end) {
        int at = start;
        int seen = 0;
        if (at < end && CLASSES[bytes[at] & 0xFF] == LETTER) {
            seen = LETTER;
            at = skipCommon(bytes, at, end, false);
        }
        for (; at < end; at++) {
            int kind = CLASSES[bytes[at] & 0xFF];
            if ((kind & IN_HOST) == 0) {
                break;
            }
            seen |= kind;
        }
        if (at < end && bytes[at] == ':' && at - start <= 4) {
            int address = endOfIpv6(bytes, start, end);
            if (address > start) {
                return address;
            }
        }
        if ((seen & LETTER) != 0) {
            return isLevel(bytes, start, at) ? start : at;
        }
        return seen == (DIGIT | DOT) && count(bytes, start, at, '.') == 3 ? at : start;
    }

    private static int endOfIpv6(byte[] bytes, int start, int end) {
        int at = start;
        boolean shortened = false;
        while (at < end && (bytes[at] == ':' || bytes[at] == '.' || HexFormat.isHexDigit(bytes[at]))) {
            shortened |= at > start && bytes[at] == ':' && bytes[at - 1] == ':';
            at++;
        }
        if (at - start > 2 && bytes[at - 1] == ':' && bytes[at - 2] != ':') {
            at--; // The colon that follows a host in some dialects.
        }
        if (!shortened && count(bytes, start, at, ':') != 7) {
            return start;
        }
        return at < end && bytes[at] == '%' ? endOfName(bytes, at + 1, end) : at;
    }

    /** A head start over up to 16 letters, digits, dots and dashes, with no branch that depends on a name's length. */
    private static int skipCommon(byte[] bytes, int start, int end, boolean slashes) {
        if (start >= end || start > bytes.length - 16) {
            return start;
        }
        long first = uncommonLanes(Words.getLong(bytes, start), slashes);
        long second = uncommonLanes(Words.getLong(bytes, start + 8), slashes);
        return Math.min(start + Words.firstLane(first, second), end);
    }

    private static long uncommonLanes(long word, boolean slashes) {
        long letters = Words.lanesBetween(word | 0x20 * Words.LANES, 'a', 'z') | word;
        long others = slashes
                ? Words.lanesBetween(word, '-', '9')
                : Words.lanesBetween(word, '-', '.') | Words.lanesBetween(word, '0', '9');
        return ~(letters | others) & Words.HIGH_BITS;
    }

    static int endOfName(byte[] bytes, int start, int end) {
        int at = skipCommon(bytes, start, end, true);
        while (at < end && CLASSES[bytes[at] & 0xFF] != 0) {
            at++;
        }
        return at;
    }

    static int endOfCapitals(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && bytes[at] >= 'A' && bytes[at] <= 'Z') {
            at++;
        }
        return at;
    }

    /** Whether a word before a colon names a program, rather than a counter or the format of the message. */
    static boolean isApp(byte[] bytes, int start, int end) {
        return Scan.skipDigits(bytes, start, end) < end
                && !is(bytes, start, end, "CEF")
                && !is(bytes, start, end, "LEEF")
                && !is(bytes, start, end, "@cee");
    }

    static boolean isLevel(byte[] bytes, int start, int end) {
        if (endOfCapitals(bytes, start, end) == end) {
            for (String level : LEVELS) {
                if (is(bytes, start, end, level)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Cisco's {@code 13w1d} or {@code 2d05h}, which it writes in place of a stamp. */
    static boolean isUptime(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end) {
            int unit = Scan.skipDigits(bytes, at, end);
            if (unit == at || unit == end || "ywdhms".indexOf(bytes[unit]) < 0) {
                return false;
            }
            at = unit + 1;
        }
        return true;
    }

    /** {@code %LINK-3-UPDOWN} */
    static boolean isCiscoCode(byte[] bytes, int start, int end) {
        if (start >= end || bytes[start] != '%') {
            return false;
        }
        int stop = endOfName(bytes, start + 1, end);
        return endOfCapitals(bytes, start + 1, stop) > start + 1 && count(bytes, start, stop, '-') >= 2;
    }

    private static boolean is(byte[] bytes, int start, int end, String word) {
        return end - start == word.length() && Scan.startsWith(bytes, start, end, word);
    }

    private static int count(byte[] bytes, int start, int end, char wanted) {
        int count = 0;
        for (int at = start; at < end; at++) {
            count += bytes[at] == wanted ? 1 : 0;
        }
        return count;
    }
}
