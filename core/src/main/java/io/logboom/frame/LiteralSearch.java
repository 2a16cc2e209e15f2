package io.logboom.frame;

import io.logboom.bytes.Scan;
import java.util.Arrays;

/** Finds a fixed text that starts with an ASCII character. */
final class LiteralSearch extends Search {
    private final byte[] literal;

    LiteralSearch(byte[] literal) {
        this.literal = literal;
    }

    @Override
    boolean find(byte[] bytes, int start, int from, int end, boolean settle) {
        char first = (char) literal[0];
        for (int at = Scan.indexOf(bytes, from, end, first); at < end; at = Scan.indexOf(bytes, at + 1, end, first)) {
            int length = Math.min(literal.length, end - at);
            if (length == 1 || Arrays.equals(bytes, at, at + length, literal, 0, length)) {
                return length == literal.length ? found(at, at + length) : nothingBefore(at);
            }
        }
        return nothingBefore(end);
    }
}
