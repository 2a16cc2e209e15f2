package io.logboom.group;

import io.logboom.pattern.BytePattern;
import io.logboom.time.StampFinder;
import org.jspecify.annotations.Nullable;

/**
 * Splunk's settings for merging lines, under their names in props.conf. Immutable.
 *
 * @param stamps null where time stamps are turned off
 */
public record MergeRules(
        boolean shouldMerge,
        boolean breakOnlyBeforeDate,
        @Nullable BytePattern breakOnlyBefore,
        @Nullable BytePattern mustBreakAfter,
        @Nullable BytePattern mustNotBreakAfter,
        @Nullable BytePattern mustNotBreakBefore,
        StampFinder.@Nullable Settings stamps) {
    /** A line with a time stamp starts an event; or without {@code merge}, every line does. */
    public static MergeRules byDate(boolean merge) {
        return new MergeRules(merge, true, null, null, null, null, StampFinder.Settings.DEFAULT);
    }

    public Rule rule() {
        return new MergeRule(this);
    }
}
