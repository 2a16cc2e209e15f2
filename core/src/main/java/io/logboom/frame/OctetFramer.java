package io.logboom.frame;

import io.logboom.bytes.Scan;
import io.logboom.record.Failure;
import org.jspecify.annotations.Nullable;

/** Cuts by the octet counts of RFC 6587 alone. */
public final class OctetFramer implements Framer {
    /** A longer number is more likely a time than a length. */
    static final int MAX_DIGITS = 9;

    private final Pieces out;
    /** The bytes of the open frame that are not yet consumed; 0 between frames. */
    private int remaining;

    private final boolean dropsTerminator;
    private @Nullable String error;

    public OctetFramer(Pieces out) {
        this(out, false);
    }

    OctetFramer(Pieces out, boolean dropsTerminator) {
        this.out = out;
        this.dropsTerminator = dropsTerminator;
    }

    @Override
    public int cut(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && error == null) {
            if (!isOpen()) {
                int space = endOfCount(bytes, at, end);
                if (space == end) {
                    return at;
                }
                if (space == at || bytes[space] != ' ') {
                    out.fail(bytes, at, space + 1, Failure.UNFINISHED);
                    error = ("found the byte 0x%02X where an octet count was due. If the sender ends its records with a"
                                    + " line feed, set framing: auto")
                            .formatted(bytes[space]);
                    break;
                }
                expect((int) Scan.decimal(bytes, at, space));
                at = space + 1;
            }
            at = next(bytes, at, end);
            if (isOpen()) {
                break;
            }
        }
        return error == null ? at : end;
    }

    /** The first byte from {@code start} that cannot belong to a count. */
    static int endOfCount(byte[] bytes, int start, int end) {
        return bytes[start] == '0' ? start : Scan.skipDigits(bytes, start, Math.min(end, start + MAX_DIGITS));
    }

    void expect(int length) {
        remaining = length;
    }

    boolean isOpen() {
        return remaining > 0;
    }

    /** Consumes the expected frame, or what it can of one that stays {@linkplain #isOpen open}. */
    int next(byte[] bytes, int start, int end) {
        if (end - start < remaining) {
            return consumed(start, out.open(bytes, start, surelyContent(start, end)));
        }
        int frameEnd = start + remaining;
        remaining = 0;
        out.complete(bytes, start, dropsTerminator ? withoutTerminator(bytes, start, frameEnd) : frameEnd);
        return frameEnd;
    }

    @Override
    public int letGo(byte[] bytes, int start, int end) {
        return isOpen() ? consumed(start, out.letGo(bytes, start, surelyContent(start, end))) : start;
    }

    @Override
    public void finish(byte[] bytes, int start, int end) {
        if (start < end || isOpen()) {
            out.fail(bytes, start, end, Failure.UNFINISHED);
        }
    }

    @Override
    public @Nullable String error() {
        return error;
    }

    /** The frame's last two bytes may turn out to be a terminator. */
    private int surelyContent(int start, int end) {
        return start + Math.clamp(remaining - 2, 0, end - start);
    }

    private int consumed(int start, int rest) {
        remaining -= rest - start;
        return rest;
    }

    /** Where a frame ends once one LF, CRLF or NUL at its end is dropped. */
    public static int withoutTerminator(byte[] bytes, int start, int end) {
        if (end > start && bytes[end - 1] == '\n') {
            return LineFramer.withoutLastReturn(bytes, start, end - 1);
        }
        return end > start && bytes[end - 1] == 0 ? end - 1 : end;
    }
}
