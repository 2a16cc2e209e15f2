package io.logboom.step;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Words;
import java.security.SecureRandom;
import java.util.SplittableRandom;

/** Writes version 7 UUIDs (RFC 9562). They are unique, not secret. One thread. */
public final class Uuids {
    private static final SecureRandom SEEDS = new SecureRandom();

    // Two seeds, so that two writers share a sequence only if 128 bits agree.
    private final SplittableRandom high = new SplittableRandom(SEEDS.nextLong());
    private final SplittableRandom low = new SplittableRandom(SEEDS.nextLong());

    /** Appends the 36 characters, without quotes. */
    public void append(Bytes out, long epochMillis) {
        long first = (epochMillis << 16) | 0x7000 | (high.nextLong() >>> 52);
        long second = Long.MIN_VALUE | (low.nextLong() >>> 2);
        byte[] target = out.reserve(36);
        int at = out.length();
        Words.putLong(target, at, hex((int) (first >>> 32)));
        putTwoGroups(target, at + 8, hex((int) first));
        putTwoGroups(target, at + 18, hex((int) (second >>> 32)));
        Words.putLong(target, at + 28, hex((int) second));
        out.setLength(at + 36);
    }

    private static void putTwoGroups(byte[] target, int at, long digits) {
        target[at] = '-';
        Words.putInt(target, at + 1, (int) digits);
        target[at + 5] = '-';
        Words.putInt(target, at + 6, (int) (digits >>> 32));
    }

    /** Eight digits, the most significant in the first lane. */
    private static long hex(int value) {
        long nibbles = Integer.toUnsignedLong(value);
        nibbles = (nibbles | nibbles << 16) & 0x0000FFFF0000FFFFL;
        nibbles = (nibbles | nibbles << 8) & 0x00FF00FF00FF00FFL;
        nibbles = (nibbles | nibbles << 4) & 0x0F0F0F0F0F0F0F0FL;
        long letters = ((nibbles + 6 * Words.LANES) >>> 4) & Words.LANES;
        return Long.reverseBytes(nibbles + '0' * Words.LANES + letters * ('a' - '0' - 10));
    }
}
