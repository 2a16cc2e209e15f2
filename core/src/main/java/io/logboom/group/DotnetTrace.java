package io.logboom.group;

/** The traces of .NET, with inner and aggregated exceptions. */
final class DotnetTrace extends HeadedTrace {
    @Override
    boolean opens(Line line) {
        return line.opensWith("Unhandled exception") || line.opensWith("Unhandled Exception");
    }

    /** An error code or type arguments may follow the name. */
    @Override
    boolean isHeading(Line line) {
        int end = endOfClassName(line);
        if (line.has(end, " (") && line.skipDigits(end + 2) > end + 2) {
            return line.has(line.indexOf(end, ')'), "):");
        }
        return line.endsName(end) || line.at(end) == '`';
    }

    @Override
    boolean isFrame(Line line, boolean inTrace) {
        return isCall(line, inTrace) || line.opensWith("--- End of ") || (inTrace && line.opensWith("<---"));
    }

    @Override
    boolean isCause(Line line, int state) {
        return line.opensWith("---> ") && (state != LOG || line.isIndented());
    }
}
