package io.logboom.step;

import io.logboom.bytes.Scan;
import java.util.Arrays;

/** Finds one run of bytes in another. */
public final class Needle {
    private Needle() {}

    /** Where the needle, which is not empty, first starts in the text; {@code end} if nowhere. */
    public static int indexOf(byte[] text, int start, int end, byte[] needle, int needleStart, int needleEnd) {
        int length = needleEnd - needleStart;
        byte first = needle[needleStart];
        for (int at = start; at <= end - length; at++) {
            at = first < 0 ? at : Scan.indexOf(text, at, end, (char) first);
            if (at <= end - length
                    && text[at] == first
                    && (length == 1 || Arrays.equals(text, at, at + length, needle, needleStart, needleEnd))) {
                return at;
            }
        }
        return end;
    }
}
