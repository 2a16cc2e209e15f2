package io.logboom.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

/** What is and is not a character in UTF-8. */
public final class Utf8 {
    private static final byte[] REPLACEMENT = "\uFFFD".getBytes(UTF_8);

    private Utf8() {}

    /**
     * The length of the character that starts with the non-ASCII byte at {@code at}. Where none does, minus the number
     * of bytes that one U+FFFD replaces, by Unicode's "maximal subpart" rule.
     */
    public static int characterLength(byte[] bytes, int at, int end) {
        int lead = bytes[at] & 0xFF;
        if (lead < 0xC2 || lead > 0xF4) {
            return -1;
        }
        int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        // The second byte's range excludes overlong forms, surrogates and values past U+10FFFF.
        int low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        if (at + 1 >= end || (bytes[at + 1] & 0xFF) < low || (bytes[at + 1] & 0xFF) > high) {
            return -1;
        }
        for (int i = 2; i < length; i++) {
            if (at + i >= end || !isContinuation(bytes[at + i])) {
                return -i;
            }
        }
        return length;
    }

    private static boolean isContinuation(byte value) {
        return (value & 0xC0) == 0x80;
    }

    /** The last place at or before {@code limit} that is not inside a character. Reads no byte from {@code limit} on. */
    public static int borderAtOrBefore(byte[] bytes, int start, int limit) {
        for (int lead = limit - 1; lead >= Math.max(start, limit - 3) && bytes[lead] < 0; lead--) {
            if (!isContinuation(bytes[lead])) {
                return characterLength(bytes, lead, limit) == lead - limit ? lead : limit;
            }
        }
        return limit;
    }

    /** Where the text starts once a byte order mark is passed. */
    public static int skipByteOrderMark(byte[] bytes, int start, int end) {
        boolean marked = end - start >= 3
                && bytes[start] == (byte) 0xEF
                && bytes[start + 1] == (byte) 0xBB
                && bytes[start + 2] == (byte) 0xBF;
        return marked ? start + 3 : start;
    }

    public static void appendReplacement(Bytes out) {
        out.append(REPLACEMENT);
    }

    /** Where the first invalid byte is, or {@code end}. */
    public static int indexOfInvalid(byte[] bytes, int start, int end) {
        int at = Scan.indexOfNonAscii(bytes, start, end);
        while (at < end) {
            int length = characterLength(bytes, at, end);
            if (length < 0) {
                break;
            }
            at = Scan.indexOfNonAscii(bytes, at + length, end);
        }
        return at;
    }

    /** Appends the text with U+FFFD for what is invalid. */
    public static void appendRepaired(Bytes out, byte[] bytes, int start, int end) {
        int at = start;
        while (at < end) {
            int invalid = indexOfInvalid(bytes, at, end);
            out.append(bytes, at, invalid);
            if (invalid == end) {
                return;
            }
            appendReplacement(out);
            at = invalid - characterLength(bytes, invalid, end);
        }
    }
}
