package io.logboom.group;

import static io.logboom.group.Rule.JOINS;

/** Python's tracebacks, which have their message below their frames, with chains and exception groups. */
final class PythonTrace implements Trace {
    private static final int FRAMES = 1;
    private static final int MESSAGE = 2;
    /** A traceback is announced. */
    private static final int CHAIN = 3;

    @Override
    public int judge(int state, Line line) {
        if (line.opensWith("Traceback (most recent call last):")
                || line.opensWith("+ Exception Group Traceback")
                || line.opensWith("Stack (most recent call last):")) {
            return state == MESSAGE && line.opensWith("T") && !line.isIndented() ? FRAMES : JOINS | FRAMES;
        }
        if (line.isIndented()) {
            if (state == LOG) {
                return line.opensWith("File \"") ? JOINS | FRAMES : LOG;
            }
            // An exception group is boxed in to its end, and has no message after that.
            return JOINS | (line.opensWith("|") || line.opensWith("+-") ? MESSAGE : state);
        }
        if (line.opensWith("During handling of the above exception")
                || line.opensWith("The above exception was the direct cause")) {
            return JOINS | CHAIN;
        }
        if (line.opensWith("Exception in thread")) {
            return OPENS | CHAIN;
        }
        return state == FRAMES && isException(line) ? JOINS | MESSAGE : LOG;
    }

    private static boolean isException(Line line) {
        int end = line.skipIdentifier(line.first);
        while (end > line.first && line.at(end) == '.') {
            end = line.has(end, ".<locals>") ? end + ".<locals>".length() : line.skipIdentifier(end + 1);
        }
        return end > line.first && line.endsName(end);
    }
}
