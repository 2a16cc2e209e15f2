package io.logboom.group;

import io.logboom.pattern.ByteMatcher;
import java.util.function.Predicate;

/** Says where a line belongs. One instance serves all streams of a thread, so what it must remember is in the state. */
public interface Rule {
    /** The line joins the open group. Without this it begins one. */
    int JOINS = 1 << 30;
    /** The line is the last of its group. */
    int ENDS = 1 << 29;
    /** The line joins the open group if a later one does, and otherwise stands alone. */
    int MAYBE = 1 << 28;
    /** The bits of a verdict that come back with the stream's next line. They begin as 0. */
    int STATE = MAYBE - 1;

    /** Returns a verdict: the flags above, and the next state. */
    int judge(int state, Line line);

    /** The line just judged is the first of a record, whose header the rule may now change. */
    default void begins(Line line) {}

    /** Whether a group that no line {@linkplain #ENDS ends} is {@code unfinished}. */
    default boolean needsEnd() {
        return false;
    }

    static Rule startingAt(ByteMatcher first) {
        return (_, line) -> line.matches(first) ? 0 : JOINS;
    }

    static Rule endingAt(ByteMatcher last) {
        return new Rule() {
            @Override
            public int judge(int state, Line line) {
                return line.matches(last) ? JOINS | ENDS : JOINS;
            }

            @Override
            public boolean needsEnd() {
                return true;
            }
        };
    }

    static Rule runsOf(Predicate<Line> member) {
        return (_, line) -> member.test(line) ? JOINS : ENDS;
    }
}
