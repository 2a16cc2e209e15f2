package io.logboom.kafka;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The producer wants whole arrays, and has copied them when {@code send} returns. So one of each length is enough. */
final class ExactArrays {
    private final byte[] @Nullable [] byLength;

    ExactArrays(int maxKeptLength) {
        byLength = new byte[maxKeptLength + 1][];
    }

    /** Valid until the next call. */
    byte[] copy(byte[] bytes, int start, int end) {
        int length = end - start;
        if (length >= byLength.length) {
            return Arrays.copyOfRange(bytes, start, end);
        }
        byte[] array = byLength[length];
        if (array == null) {
            array = new byte[length];
            byLength[length] = array;
        }
        System.arraycopy(bytes, start, array, 0, length);
        return array;
    }
}
