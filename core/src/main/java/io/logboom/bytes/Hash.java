package io.logboom.bytes;

import java.util.SplittableRandom;

/** A 64-bit hash of bytes. */
public final class Hash {
    /** Differs in each process, so that a sender cannot prepare keys that collide in our tables. */
    public static final long TABLE_SEED = new SplittableRandom().nextLong();

    private static final long ODD = 0x9E3779B97F4A7C15L;

    private Hash() {}

    /** File and topic names hold this value for a fixed seed, so it must never change. */
    public static long of(long seed, byte[] bytes, int start, int end) {
        long hash = mix(seed + (end - start) + 1);
        int at = start;
        for (; at <= end - 8; at += 8) {
            hash = mix(hash ^ Words.getLong(bytes, at));
        }
        long rest = 0;
        if (at <= bytes.length - 8) {
            rest = Words.getLong(bytes, at) & ~(-1L << (8 * (end - at)));
        } else {
            for (int last = end - 1; last >= at; last--) {
                rest = rest << 8 | (bytes[last] & 0xFF);
            }
        }
        return mix(hash ^ rest);
    }

    private static long mix(long value) {
        return value * ODD ^ Math.unsignedMultiplyHigh(value, ODD);
    }
}
