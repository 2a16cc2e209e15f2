package io.logboom.group;

/** The JVM's traces, as the runtime, Logback and Log4j print them. */
final class JavaTrace extends HeadedTrace {
    @Override
    boolean opens(Line line) {
        return line.opensWith("Exception in thread");
    }

    @Override
    boolean isHeading(Line line) {
        return line.endsName(endOfClassName(line));
    }

    @Override
    boolean isFrame(Line line, boolean inTrace) {
        return isCall(line, inTrace)
                || (line.opensWith("... ")
                        && (inTrace || line.isIndented())
                        && line.skipDigits(line.first + 4) > line.first + 4);
    }

    @Override
    boolean isCause(Line line, int state) {
        return line.opensWith("Caused by:")
                || ((state != LOG || line.isIndented())
                        && (line.opensWith("Suppressed:") || line.opensWith("Wrapped by:")));
    }
}
