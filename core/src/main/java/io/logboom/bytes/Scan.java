package io.logboom.bytes;

/** Searches in {@code [start, end)} of an array, a word at a time. A search that finds nothing returns {@code end}. */
public final class Scan {
    private Scan() {}

    public static int indexOf(byte[] bytes, int start, int end, char ascii) {
        return indexOfMasked(bytes, start, end, ascii, 0xFF);
    }

    /** Quickest where the two differ in few bits, as LF and NUL do. */
    public static int indexOfAlike(byte[] bytes, int start, int end, char one, char other) {
        int shared = ~(one ^ other) & 0xFF;
        int at = indexOfMasked(bytes, start, end, one & shared, shared);
        while (at < end && bytes[at] != one && bytes[at] != other) {
            at = indexOfMasked(bytes, at + 1, end, one & shared, shared);
        }
        return at;
    }

    private static int indexOfMasked(byte[] bytes, int start, int end, int value, int mask) {
        long masks = mask * Words.LANES;
        int at = start;
        // The words may reach past the end; what is found there is discarded.
        int wordsEnd = Math.min(end, bytes.length - 15);
        while (at < wordsEnd) {
            long first = Words.lanesEqual(Words.getLong(bytes, at) & masks, value);
            long second = Words.lanesEqual(Words.getLong(bytes, at + 8) & masks, value);
            if ((first | second) != 0) {
                return Math.min(at + Words.firstLane(first, second), end);
            }
            at += 16;
        }
        while (at < end && (bytes[at] & mask) != value) {
            at++;
        }
        return Math.min(at, end);
    }

    public static int indexOfEither(byte[] bytes, int start, int end, char one, char other) {
        int at = start;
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
        if (at < end && at <= bytes.length - 8) {
            // Without a branch for each digit, since a number's length is anyone's guess.
            long word = Words.getLong(bytes, at);
            int digits = Words.firstLane((~Words.lanesBetween(word, '0', '9') | word) & Words.HIGH_BITS);
            at = Math.min(at + digits, end);
            if (digits < 8) {
                return at;
            }
        }
        while (at < end && isDigit(bytes[at])) {
            at++;
        }
        return at;
    }

    /** The value of at most 18 digits. */
    public static long decimal(byte[] digits, int start, int end) {
        int count = end - start;
        if (count > 0 && count <= 8 && start <= digits.length - 8) {
            // The shift makes leading zeros; each step joins neighbours into a lane of twice the width.
            long ones = (Words.getLong(digits, start) & 0x0F * Words.LANES) << (64 - 8 * count);
            long hundreds = (ones * 10 + (ones >>> 8)) & 0x00FF00FF00FF00FFL;
            long myriads = (hundreds * 100 + (hundreds >>> 16)) & 0x0000FFFF0000FFFFL;
            return (myriads * 10_000 + (myriads >>> 32)) & 0xFFFFFFFFL;
        }
        long value = 0;
        for (int at = start; at < end; at++) {
            value = value * 10 + digits[at] - '0';
        }
        return value;
    }
}
