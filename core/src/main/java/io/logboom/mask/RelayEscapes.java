package io.logboom.mask;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Scan;

/** The two escapes that an input's {@code unescape} undoes. */
final class RelayEscapes {
    static final int LENGTH = 4;
    static final Bytes TAB = Bytes.of("#011");
    static final Bytes LINE_FEED = Bytes.of("#012");

    private RelayEscapes() {}

    /** The character that an escape at {@code start} stands for, or 0. */
    static char at(byte[] bytes, int start, int end) {
        if (Scan.startsWith(bytes, start, end, "#011")) {
            return '\t';
        }
        return Scan.startsWith(bytes, start, end, "#012") ? '\n' : 0;
    }
}
