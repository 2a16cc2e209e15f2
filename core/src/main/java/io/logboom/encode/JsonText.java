package io.logboom.encode;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Utf8;
import io.logboom.bytes.Words;
import java.util.Arrays;
import java.util.Base64;

/** Writes any bytes as the inside of a JSON string. */
public final class JsonText {
    private static final int BLOCK = Long.SIZE;
    private static final byte[] HEX = "0123456789abcdef".getBytes(US_ASCII);
    /** The letter of each two-character escape, or 0. */
    private static final byte[] SHORT_ESCAPES = new byte[128];

    static {
        String escaped = "\"\\\n\r\t\b\f";
        for (int i = 0; i < escaped.length(); i++) {
            SHORT_ESCAPES[escaped.charAt(i)] = (byte) "\"\\nrtbf".charAt(i);
        }
    }

    private JsonText() {}

    /** With quotes. Returns false if invalid UTF-8 became U+FFFD. */
    public static boolean appendQuoted(Bytes out, byte[] text, int start, int end) {
        out.append('"');
        boolean valid = append(out, text, start, end);
        out.append('"');
        return valid;
    }

    /** Returns false if invalid UTF-8 became U+FFFD. */
    public static boolean append(Bytes out, byte[] text, int start, int end) {
        byte[] target = out.reserve(end - start);
        int shift = out.length() - start;
        int at = start;
        int wordsEnd = Math.min(end, text.length - 15);
        while (at < wordsEnd) {
            // Copy first, ask later: the slack takes what lies past the end.
            long first = Words.getLong(text, at);
            long second = Words.getLong(text, at + 8);
            Words.putLong(target, at + shift, first);
            Words.putLong(target, at + shift + 8, second);
            long firstSpecial = specialLanes(first);
            long secondSpecial = specialLanes(second);
            if ((firstSpecial | secondSpecial) != 0) {
                at += Words.firstLane(firstSpecial, secondSpecial);
                break;
            }
            at += 16;
        }
        out.setLength(Math.min(at, end) + shift);
        return at >= end || appendEscaping(out, text, at, end);
    }

    /**
     * Stores 16 bytes of the text, which must have them, and returns how many of the first need no escape. Most fields
     * are this short, and a loop would cost them more than the copy.
     */
    static int putSixteen(byte[] target, int to, byte[] text, int start) {
        long first = Words.getLong(text, start);
        long second = Words.getLong(text, start + 8);
        Words.putLong(target, to, first);
        Words.putLong(target, to + 8, second);
        return Words.firstLane(specialLanes(first), specialLanes(second));
    }

    /** Appends any bytes in Base64, which needs no escapes. */
    public static void appendBase64(Bytes out, byte[] bytes, int start, int end) {
        out.append(Base64.getEncoder().encode(Arrays.copyOfRange(bytes, start, end)));
    }

    /** Flags control characters, quotes, backslashes, non-ASCII bytes, and at times the byte after one. Flipping bit 1 puts the quote below 0x21. */
    private static long specialLanes(long word) {
        long controlOrQuote = (word ^ (0x02 * Words.LANES)) - 0x21 * Words.LANES;
        long backslash = (word ^ ('\\' * Words.LANES)) - Words.LANES;
        return (controlOrQuote | backslash | word) & Words.HIGH_BITS;
    }

    /** A bit for each of 64 bytes that may be special. At the array's end, where words cannot be read, all may be. */
    private static long specialBits(byte[] text, int start, int count) {
        long bits = -1;
        if (start <= text.length - BLOCK - 16) {
            bits = 0;
            for (int at = 0; at < BLOCK; at += 8) {
                bits |= Words.bitPerLane(specialLanes(Words.getLong(text, start + at))) << at;
            }
        }
        return bits & (-1L >>> -count);
    }

    /** Finds a block's specials all at once, so that text full of quotes does not wait for each before the next. */
    private static boolean appendEscaping(Bytes out, byte[] text, int start, int end) {
        boolean valid = true;
        for (int at = start; at < end; ) {
            int block = at;
            int blockEnd = Math.min(end, block + BLOCK);
            byte[] target = out.reserve(6 * BLOCK);
            int to = out.length();
            for (long bits = specialBits(text, block, blockEnd - block); bits != 0; bits &= bits - 1) {
                int place = block + Long.numberOfTrailingZeros(bits);
                to = putPlain(target, to, text, at, place);
                int value = text[place];
                at = place + 1;
                if (value == '"') {
                    Words.putInt(target, to, '\\' | '"' << 8);
                    to += 2;
                } else if (value < 0) {
                    int length = Utf8.characterLength(text, place, end);
                    valid &= length > 0;
                    to = putCharacter(target, to, text, place, length);
                    at = place + Math.abs(length);
                    bits &= ~(((1L << Math.abs(length)) - 2) << (place - block));
                } else if (value < ' ' || value == '\\') {
                    to = putEscape(target, to, value);
                } else {
                    target[to++] = (byte) value;
                }
            }
            out.setLength(putPlain(target, to, text, at, Math.max(at, blockEnd)));
            at = Math.max(at, blockEnd);
        }
        return valid;
    }

    private static int putPlain(byte[] target, int to, byte[] text, int start, int end) {
        if (end - start <= 16 && start <= text.length - 16) {
            Words.putLong(target, to, Words.getLong(text, start));
            Words.putLong(target, to + 8, Words.getLong(text, start + 8));
        } else {
            System.arraycopy(text, start, target, to, end - start);
        }
        return to + end - start;
    }

    private static int putCharacter(byte[] target, int to, byte[] text, int at, int length) {
        if (length < 0) {
            Words.putInt(target, to, 0xBDBFEF); // U+FFFD
            return to + 3;
        }
        if (text[at] == (byte) 0xC2 && (text[at + 1] & 0xFF) < 0xA0) {
            return putEscape(target, to, text[at + 1] & 0xFF); // Terminals obey these controls too.
        }
        if (at <= text.length - 4) {
            Words.putInt(target, to, Words.getInt(text, at));
        } else {
            System.arraycopy(text, at, target, to, length);
        }
        return to + length;
    }

    private static int putEscape(byte[] target, int to, int value) {
        target[to] = '\\';
        if (value < SHORT_ESCAPES.length && SHORT_ESCAPES[value] != 0) {
            target[to + 1] = SHORT_ESCAPES[value];
            return to + 2;
        }
        Words.putInt(target, to + 1, 'u' | '0' << 8 | '0' << 16 | HEX[value >> 4] << 24);
        target[to + 5] = HEX[value & 15];
        return to + 6;
    }
}
