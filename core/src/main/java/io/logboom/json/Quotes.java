package io.logboom.json;

import io.logboom.bytes.Scan;
import io.logboom.bytes.Words;

/**
 * Finds the quotes and backslashes of one text. It marks a block of them at once, so that the search for each string's
 * end need not wait for the one before. Reused by one thread.
 */
final class Quotes {
    private static final int BLOCK = Long.SIZE;
    private static final long LOW_BITS = ~Words.HIGH_BITS;

    private int blockStart;
    private long marks;

    /** Call before each text. */
    void forget() {
        blockStart = -BLOCK;
    }

    /** The first of either at or after {@code start}, or {@code end}. */
    int next(byte[] json, int start, int end) {
        int offset = start - blockStart;
        if (offset < 0 || offset >= BLOCK) {
            return inNewBlocks(json, start, end);
        }
        long rest = marks >>> offset;
        return rest == 0
                ? inNewBlocks(json, blockStart + BLOCK, end)
                : Math.min(start + Long.numberOfTrailingZeros(rest), end);
    }

    private int inNewBlocks(byte[] json, int start, int end) {
        int at = start;
        for (; at < end && at <= json.length - BLOCK; at += BLOCK) {
            long found = marksOfHalf(json, at) | (marksOfHalf(json, at + 32) << 32);
            if (found != 0) {
                blockStart = at;
                marks = found;
                return Math.min(at + Long.numberOfTrailingZeros(found), end);
            }
        }
        return Scan.indexOfEither(json, at, end, '"', '\\');
    }

    private static long marksOfHalf(byte[] json, int at) {
        return marksOf(json, at)
                | (marksOf(json, at + 8) << 8)
                | (marksOf(json, at + 16) << 16)
                | (marksOf(json, at + 24) << 24);
    }

    private static long marksOf(byte[] json, int at) {
        long word = Words.getLong(json, at);
        long ascii = word & LOW_BITS;
        // Each sum carries into the top bit of the lanes that differ.
        long neither = ((ascii ^ ('"' * Words.LANES)) + LOW_BITS) & ((ascii ^ ('\\' * Words.LANES)) + LOW_BITS);
        return Words.bitPerLane(~(neither | word) & Words.HIGH_BITS);
    }
}
