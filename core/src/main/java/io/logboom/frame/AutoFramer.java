package io.logboom.frame;

import io.logboom.bytes.Scan;
import io.logboom.record.Priority;

/** Decides for each frame: octet-counted where a count, a space and {@code <PRI>} begin it, else a line. */
public final class AutoFramer implements Framer {
    private static final int UNDECIDED = -1;

    private final LineFramer lines;
    private final OctetFramer counted;
    private boolean afterCountedFrame;

    public AutoFramer(Pieces out) {
        lines = new LineFramer(out, '\0');
        counted = new OctetFramer(out, true);
    }

    @Override
    public int cut(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end) {
            if (afterCountedFrame) {
                if (bytes[at] == '\r' && at + 1 == end) {
                    break;
                }
                afterCountedFrame = false;
                at += terminatorLength(bytes, at);
                continue;
            }
            if (Scan.isDigit(bytes[at]) && !isOpen()) {
                int content = readCount(bytes, at, end);
                if (content == UNDECIDED) {
                    break;
                }
                at = content;
            }
            if (counted.isOpen()) {
                at = counted.next(bytes, at, end);
                afterCountedFrame = !counted.isOpen();
            } else {
                at = lines.next(bytes, at, end);
            }
            if (isOpen()) {
                break;
            }
        }
        return at;
    }

    private boolean isOpen() {
        return lines.isOpen() || counted.isOpen();
    }

    private static int terminatorLength(byte[] bytes, int at) {
        if (bytes[at] == '\r') {
            return bytes[at + 1] == '\n' ? 2 : 0;
        }
        return bytes[at] == '\n' || bytes[at] == 0 ? 1 : 0;
    }

    /** Returns where the frame's content starts, having opened a counted frame if it is one. */
    private int readCount(byte[] bytes, int start, int end) {
        int space = OctetFramer.endOfCount(bytes, start, end);
        if (space == end) {
            return UNDECIDED;
        }
        if (bytes[space] != ' ') {
            return start;
        }
        int afterPriority = Priority.skip(bytes, space + 1, end);
        if (afterPriority == Priority.CUT_SHORT) {
            return UNDECIDED;
        }
        int length = (int) Scan.decimal(bytes, start, space);
        if (afterPriority == Priority.NONE || length < afterPriority - (space + 1)) {
            return start;
        }
        counted.expect(length);
        return space + 1;
    }

    @Override
    public int letGo(byte[] bytes, int start, int end) {
        return lines.isOpen() ? lines.letGo(bytes, start, end) : counted.letGo(bytes, start, end);
    }

    @Override
    public void finish(byte[] bytes, int start, int end) {
        (counted.isOpen() ? counted : lines).finish(bytes, start, end);
    }
}
