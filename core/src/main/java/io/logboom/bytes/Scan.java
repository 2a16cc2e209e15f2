package io.logboom.bytes;

/** Searches in {@code [start, end)} of an array, a word at a time. A search that finds nothing returns {@code end}. */
public final class Scan {
    private Scan() {}

    public static int indexOf(byte[] bytes, int start, int end, char ascii) {
        return indexOfEither(bytes, start, end, ascii, ascii);
    }

    public static int indexOfEither(byte[] bytes, int start, int end, char one, char other) {
        int at = start;
        // A word may reach past the end; what is found there is discarded.
        int wordsEnd = Math.min(end, bytes.length - 7);
        while (at < wordsEnd) {
            long word = Words.getLong(bytes, at);
            long found = Words.lanesEqual(word, one) | Words.lanesEqual(word, other);
            if (found != 0) {
                return Math.min(at + Words.firstLane(found), end);
            }
            at += 8;
        }
        while (at < end && bytes[at] != one && bytes[at] != other) {
            at++;
        }
        return Math.min(at, end);
    }

    public static int indexOfNonAscii(byte[] bytes, int start, int end) {
        int at = start;
        while (at <= end - 8 && (Words.getLong(bytes, at) & Words.HIGH_BITS) == 0) {
            at += 8;
        }
        while (at < end && bytes[at] >= 0) {
            at++;
        }
        return at;
    }

    public static boolean startsWith(byte[] bytes, int start, int end, String ascii) {
        if (end - start < ascii.length()) {
            return false;
        }
        for (int i = 0; i < ascii.length(); i++) {
            if (bytes[start + i] != ascii.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    public static boolean isDigit(int value) {
        return value >= '0' && value <= '9';
    }

    public static int skipDigits(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && isDigit(bytes[at])) {
            at++;
        }
        return at;
    }

    /** The value of at most 18 digits. */
    public static long decimal(byte[] digits, int start, int end) {
        long value = 0;
        for (int at = start; at < end; at++) {
            value = value * 10 + digits[at] - '0';
        }
        return value;
    }
}
