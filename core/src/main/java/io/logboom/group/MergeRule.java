package io.logboom.group;

import io.logboom.pattern.ByteMatcher;
import io.logboom.pattern.BytePattern;
import io.logboom.record.RecordView;
import io.logboom.time.StampFinder;
import org.jspecify.annotations.Nullable;

/** Merges lines as Splunk does, and gives each event the time stamp of its first line. */
final class MergeRule implements Rule {
    /** A line has matched MUST_NOT_BREAK_AFTER, and none since MUST_BREAK_AFTER. */
    private static final int HELD_TOGETHER = 1;
    /** The line before has matched MUST_BREAK_AFTER. */
    private static final int BREAK_DUE = 2;

    private final MergeRules rules;
    private final @Nullable ByteMatcher breakOnlyBefore;
    private final @Nullable ByteMatcher mustBreakAfter;
    private final @Nullable ByteMatcher mustNotBreakAfter;
    private final @Nullable ByteMatcher mustNotBreakBefore;
    private final @Nullable StampFinder stamps;
    /** Whether the line last judged was searched for a time stamp. */
    private boolean searched;

    MergeRule(MergeRules rules) {
        this.rules = rules;
        breakOnlyBefore = matcher(rules.breakOnlyBefore());
        mustBreakAfter = matcher(rules.mustBreakAfter());
        mustNotBreakAfter = matcher(rules.mustNotBreakAfter());
        mustNotBreakBefore = matcher(rules.mustNotBreakBefore());
        stamps = rules.stamps() == null ? null : new StampFinder(rules.stamps());
    }

    private static @Nullable ByteMatcher matcher(@Nullable BytePattern pattern) {
        return pattern == null ? null : pattern.matcher();
    }

    @Override
    public int judge(int state, Line line) {
        searched = false;
        if (!rules.shouldMerge()) {
            return ENDS;
        }
        boolean held = (state & HELD_TOGETHER) != 0;
        boolean joins = held || matches(line, mustNotBreakBefore) || ((state & BREAK_DUE) == 0 && !starts(line));
        boolean breakDue = matches(line, mustBreakAfter);
        int verdict = joins ? JOINS : 0;
        if ((held && !breakDue) || matches(line, mustNotBreakAfter)) {
            return verdict | HELD_TOGETHER;
        }
        if (breakDue) {
            // The event need not wait, unless the next line may forbid the break.
            return verdict | (mustNotBreakBefore == null ? ENDS : BREAK_DUE);
        }
        return verdict;
    }

    private boolean starts(Line line) {
        return breakOnlyBefore == null ? rules.breakOnlyBeforeDate() && takeStamp(line) : line.matches(breakOnlyBefore);
    }

    private static boolean matches(Line line, @Nullable ByteMatcher pattern) {
        return pattern != null && line.matches(pattern);
    }

    @Override
    public void begins(Line line) {
        if (!searched) {
            takeStamp(line);
        }
    }

    private boolean takeStamp(Line line) {
        searched = true;
        RecordView record = line.record;
        return stamps != null
                && stamps.find(
                        line.text, line.start, line.end, record.sender().zone(), record.received(), record.timestamp());
    }
}
