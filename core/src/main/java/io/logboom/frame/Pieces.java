package io.logboom.frame;

import io.logboom.record.Failure;
import org.jspecify.annotations.Nullable;

/** Stands between a framer and its sink, and cuts frames that pass the size limit. One per stream. */
public final class Pieces {
    private final FrameSink sink;
    private int maxBytes;
    private Cutter cutter;
    private int lookahead;
    /** Set once a piece of the open frame has been sent. */
    private @Nullable Failure cutFor;

    public Pieces(int maxBytes, Cutter cutter, FrameSink sink) {
        this.sink = sink;
        limit(maxBytes, cutter);
    }

    /** Sets where frames are cut from now on. */
    public void limit(int bytes, Cutter by) {
        maxBytes = bytes;
        cutter = by;
        lookahead = by.lookahead();
    }

    /** The open frame reaches at least to {@code end}. Sends its full pieces, and returns where the rest starts. */
    public int open(byte[] bytes, int start, int end) {
        return sendFull(bytes, start, end, maxBytes + lookahead);
    }

    /** The frame ends at {@code end}. */
    public void complete(byte[] bytes, int start, int end) {
        complete(bytes, start, end, 0);
    }

    /** The frame ends at {@code end}, in a kept delimiter. */
    void complete(byte[] bytes, int start, int end, int delimiterBytes) {
        if (cutFor == null && end - start <= maxBytes) {
            sink.frame(bytes, start, end, delimiterBytes);
        } else {
            fail(bytes, start, end, Failure.TOO_LONG);
        }
    }

    /** The frame ends at {@code end}, and has failed. One that was cut before keeps that reason. */
    public void fail(byte[] bytes, int start, int end, Failure failure) {
        int rest = sendFull(bytes, start, end, maxBytes);
        Failure why = cutFor == null ? failure : cutFor;
        cutFor = null;
        sink.piece(bytes, rest, end, why, true);
    }

    /** Sends as much of the open frame as can be cut off now, and returns where the rest starts. */
    public int letGo(byte[] bytes, int start, int end) {
        int limit = Math.min(end - lookahead, start + maxBytes);
        int cut = limit > start ? cutter.place(bytes, start, limit, end) : start;
        if (cut > start) {
            if (cutFor == null) {
                cutFor = Failure.UNFINISHED;
            }
            sink.piece(bytes, start, cut, cutFor, false);
        }
        return cut;
    }

    private int sendFull(byte[] bytes, int start, int end, int keepAtMost) {
        int rest = start;
        while (end - rest > keepAtMost) {
            int limit = rest + maxBytes;
            int cut = cutter.place(bytes, rest, limit, Math.min(end, limit + lookahead));
            cut = cut > rest ? cut : limit;
            cutFor = Failure.TOO_LONG;
            sink.piece(bytes, rest, cut, cutFor, false);
            rest = cut;
        }
        return rest;
    }
}
