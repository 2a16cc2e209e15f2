package io.logboom.condition;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.logboom.bytes.Scan;
import java.util.stream.IntStream;

/** What numbers and host names look like. */
public final class ValueShapes {
    private static final int MAX_HOSTNAME = 253;
    private static final int MAX_LABEL = 63;
    /** A double holds this many digits, and these powers of ten, exactly. */
    private static final int EXACT_DIGITS = 15;

    private static final double[] TENS = IntStream.rangeClosed(0, EXACT_DIGITS)
            .mapToDouble(i -> Math.pow(10, i))
            .toArray();

    private ValueShapes() {}

    static boolean isInteger(byte[] text, int start, int end) {
        int first = skipSign(text, start, end);
        return first < end && Scan.skipDigits(text, first, end) == end;
    }

    /** A decimal with an optional sign, fraction and exponent; NaN for anything else. */
    public static double number(byte[] text, int start, int end) {
        int first = skipSign(text, start, end);
        int point = Scan.skipDigits(text, first, end);
        int last = point < end && text[point] == '.' ? Scan.skipDigits(text, point + 1, end) : point;
        boolean exponent = last < end && (text[last] | 0x20) == 'e' && isInteger(text, last + 1, end);
        if (last == first || last == point + 1 || (last < end && !exponent)) {
            return Double.NaN;
        }
        if (exponent || last - first > EXACT_DIGITS) {
            return Double.parseDouble(new String(text, start, end - start, US_ASCII));
        }
        double scale = TENS[Math.max(0, last - point - 1)];
        double digits =
                (double) Scan.decimal(text, first, point) * scale + (double) Scan.decimal(text, point + 1, last);
        return (text[start] == '-' ? -digits : digits) / scale;
    }

    private static int skipSign(byte[] text, int start, int end) {
        return start < end && (text[start] == '-' || text[start] == '+') ? start + 1 : start;
    }

    /** RFC 1123's labels, and the underscores and final dot that DNS logs hold. The last label is not a number. */
    static boolean isHostname(byte[] text, int start, int limit) {
        int end = limit > start && text[limit - 1] == '.' ? limit - 1 : limit;
        if (end - start > MAX_HOSTNAME) {
            return false;
        }
        for (int label = start, at = start; ; label = ++at) {
            while (at < end && isLabelCharacter(text[at])) {
                at++;
            }
            if (at == label || at - label > MAX_LABEL || text[label] == '-' || text[at - 1] == '-') {
                return false;
            }
            if (at == end || text[at] != '.') {
                return at == end && Scan.skipDigits(text, label, end) < end;
            }
        }
    }

    private static boolean isLabelCharacter(byte value) {
        return ((value | 0x20) >= 'a' && (value | 0x20) <= 'z') || Scan.isDigit(value) || value == '-' || value == '_';
    }
}
