package io.logboom.group;

/** Knows the stack traces of one runtime. Stateless. */
interface Trace {
    /** A flag beside those of {@link Rule}: the line opens a trace that has no log line before it. */
    int OPENS = 1 << 27;

    int STATE_BITS = 2;
    /** The state outside a trace. */
    int LOG = 0;

    /** As {@link Rule#judge}, for a trimmed line that is not blank. */
    int judge(int state, Line line);
}
