package io.logboom.group;

/** Ruby's traces, as the runtime and Logger print them. */
final class RubyTrace extends HeadedTrace {
    /** {@code cart.rb:12:in 'add': no such item (KeyError)}. */
    @Override
    boolean isHeading(Line line) {
        return isPlace(line, line.first);
    }

    @Override
    boolean isFrame(Line line, boolean inTrace) {
        if (line.opensWith("from ")) {
            return (inTrace && line.isIndented()) || isPlace(line, line.first + "from ".length());
        }
        return line.at(line.end - 1) == '\'' && isPlace(line, line.first) && !hasMessage(line);
    }

    /** A cause is printed just as the error is. */
    @Override
    boolean isCause(Line line, int state) {
        return state == FRAMES
                ? isHeading(line) && hasMessage(line)
                : state == HEADING && line.opensWith("Did you mean?");
    }

    private static boolean isPlace(Line line, int from) {
        int space = line.indexOf(from, ' ');
        return line.has(space - 3, ":in ") && (line.at(space + 1) == '\'' || line.at(space + 1) == '`');
    }

    private static boolean hasMessage(Line line) {
        return line.has(line.indexOf(line.indexOf(line.first, ' ') + 2, '\''), "':");
    }
}
