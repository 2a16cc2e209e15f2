package io.logboom.frame;

import io.logboom.bytes.Scan;

/** Cuts at LF or CRLF, and on request at NUL. */
public final class LineFramer implements Framer {
    private final Pieces out;
    private final char otherTerminator;
    /** How many of the unconsumed bytes are known to hold no terminator. */
    private int scanned;

    private boolean open;

    public LineFramer(Pieces out) {
        this(out, '\n');
    }

    LineFramer(Pieces out, char otherTerminator) {
        this.out = out;
        this.otherTerminator = otherTerminator;
    }

    @Override
    public int cut(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end) {
            at = next(bytes, at, end);
            if (open) {
                break;
            }
        }
        return at;
    }

    /** Consumes one line, or what it can of one that stays {@linkplain #isOpen open}. */
    int next(byte[] bytes, int start, int end) {
        int stop = Scan.indexOfAlike(bytes, start + scanned, end, '\n', otherTerminator);
        open = stop == end;
        if (open) {
            return keep(out.open(bytes, start, withoutLastReturn(bytes, start, end)), end);
        }
        scanned = 0;
        out.complete(bytes, start, bytes[stop] == '\n' ? withoutLastReturn(bytes, start, stop) : stop);
        return stop + 1;
    }

    boolean isOpen() {
        return open;
    }

    @Override
    public int letGo(byte[] bytes, int start, int end) {
        return keep(out.letGo(bytes, start, withoutLastReturn(bytes, start, end)), end);
    }

    @Override
    public void finish(byte[] bytes, int start, int end) {
        if (start < end || open) {
            out.complete(bytes, start, end);
        }
    }

    private int keep(int rest, int end) {
        scanned = end - rest;
        return rest;
    }

    static int withoutLastReturn(byte[] bytes, int start, int end) {
        return end > start && bytes[end - 1] == '\r' ? end - 1 : end;
    }
}
