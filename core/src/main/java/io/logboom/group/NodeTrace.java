package io.logboom.group;

import static io.logboom.group.Rule.MAYBE;

import io.logboom.bytes.Scan;

/** Node.js's traces, with the source line above an uncaught error, and the error's properties below. */
final class NodeTrace extends HeadedTrace {
    @Override
    public int judge(int state, Line line) {
        if (!line.isIndented() && isPlace(line)) {
            // The caret under the source line will tell.
            return state == FRAMES || line.followsDoubt ? HEADING : MAYBE | HEADING;
        }
        return super.judge(state, line);
    }

    /** {@code /srv/app.js:12}, alone. */
    private static boolean isPlace(Line line) {
        int colon = line.end - 1;
        while (Scan.isDigit(line.at(colon))) {
            colon--;
        }
        return colon < line.end - 1
                && line.at(colon) == ':'
                && (line.opensWith("/")
                        || line.opensWith("file:")
                        || line.opensWith("node:")
                        || line.has(line.first + 1, ":\\")
                        || line.at(colon - 1) == ']'
                        || line.has(colon - 2, "js"));
    }

    @Override
    boolean isHeading(Line line) {
        int name = line.opensWith("Uncaught ") ? line.first + "Uncaught ".length() : line.first;
        int end = line.skipIdentifier(name);
        boolean coded = line.has(end, " [");
        return (coded ? line.has(line.indexOf(end, ']'), "]:") : line.endsName(end))
                && (line.has(end - "Error".length(), "Error") || line.has(end - "Exception".length(), "Exception"));
    }

    @Override
    boolean isFrame(Line line, boolean inTrace) {
        if (line.opensWith("at ") && line.isIndented()) {
            return inTrace || line.indexOf(line.first, '(') < line.end || line.indexOf(line.first, '/') < line.end;
        }
        return inTrace && (line.opensWith("Node.js v") || (line.opensWith("}") && line.first + 1 == line.end));
    }

    @Override
    boolean isCause(Line line, int state) {
        return (state == HEADING && line.opensWith("^")) || (state != LOG && line.opensWith("Emitted 'error' event"));
    }
}
