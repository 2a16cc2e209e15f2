package io.logboom.group;

/** Go's panics, fatal errors and dumps of goroutines. */
final class GoTrace extends HeadedTrace {
    @Override
    boolean opens(Line line) {
        return line.opensWith("panic:") || line.opensWith("fatal error:");
    }

    @Override
    boolean isHeading(Line line) {
        return line.opensWith("SIGQUIT: ") || line.opensWith("SIGABRT: ") || line.opensWith("SIGSEGV: ");
    }

    @Override
    boolean isFrame(Line line, boolean inTrace) {
        if (line.opensWith("goroutine ")) {
            int number = line.first + "goroutine ".length();
            return line.skipDigits(number) > number && line.has(line.end - 2, "]:");
        }
        return inTrace
                && (line.opensWith("[signal ")
                        || line.opensWith("created by ")
                        || line.opensWith("runtime stack:")
                        || line.opensWith("[originating from goroutine")
                        || line.opensWith("exit status ")
                        || (line.opensWith("...") && line.has(line.end - "elided...".length(), "elided..."))
                        || isFunction(line)
                        || isRegister(line));
    }

    private static boolean isFunction(Line line) {
        return line.at(line.end - 1) == ')' && line.indexOf(line.first, '(') < line.indexOf(line.first, ' ');
    }

    /** {@code rax    0xca}: the value starts in a fixed column. */
    private static boolean isRegister(Line line) {
        return (line.has(line.first + 6, " 0x") && line.indexOf(line.first + 7, ' ') == line.end)
                || (line.has(line.first + 7, " 0x") && line.indexOf(line.first + 8, ' ') == line.end);
    }
}
