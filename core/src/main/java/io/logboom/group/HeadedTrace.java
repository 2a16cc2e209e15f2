package io.logboom.group;

import static io.logboom.group.Rule.JOINS;
import static io.logboom.group.Rule.MAYBE;

/**
 * A trace that has its message above its frames. A message may run over several lines of any text, so those belong to
 * the trace only if frames follow them.
 */
abstract class HeadedTrace implements Trace {
    static final int HEADING = 1;
    static final int FRAMES = 2;

    /** Whether it is the first line of a trace that the runtime itself prints. */
    boolean opens(Line line) {
        return false;
    }

    /** Whether it is the first line of a trace that may follow a log line. */
    abstract boolean isHeading(Line line);

    abstract boolean isFrame(Line line, boolean inTrace);

    /** Whether it heads a further part of the trace above it. */
    boolean isCause(Line line, int state) {
        return false;
    }

    @Override
    public int judge(int state, Line line) {
        if (!line.isIndented() && opens(line)) {
            return OPENS | HEADING;
        }
        if (isCause(line, state)) {
            return JOINS | HEADING;
        }
        if (isFrame(line, state != LOG) || (state == FRAMES && line.isIndented())) {
            return JOINS | FRAMES;
        }
        if (isHeading(line)) {
            return state == FRAMES || line.followsDoubt ? HEADING : JOINS | HEADING;
        }
        if (state != HEADING) {
            return LOG;
        }
        return line.isIndented() && !line.followsDoubt ? JOINS | HEADING : MAYBE | HEADING;
    }

    /**
     * Where a dotted class name at the line's start ends, or -1. Its last part has a capital or a dollar sign, which
     * tells it from a host, a file or a unit.
     */
    static int endOfClassName(Line line) {
        int part = line.first;
        int end = line.skipIdentifier(part);
        while (end > part && (line.at(end) == '.' || line.at(end) == '+')) {
            part = end + 1;
            end = line.skipIdentifier(part);
        }
        if (part > line.first) {
            for (int at = part; at < end; at++) {
                if (line.at(at) == '$' || line.at(at) > 127 || Character.isUpperCase(line.at(at))) {
                    return end;
                }
            }
        }
        return -1;
    }

    /** {@code at a.B.c(...)}, also where a relay has taken its indentation. */
    static boolean isCall(Line line, boolean inTrace) {
        if (!line.opensWith("at ")) {
            return false;
        }
        int name = line.first + "at ".length();
        int bracket = line.indexOf(name, '(');
        return (inTrace && line.isIndented())
                || (bracket < line.indexOf(name, ' ') && line.indexOf(name, '.') < bracket);
    }
}
