package io.logboom.mask;

import io.logboom.frame.Cutter;
import io.logboom.parse.FrameParser;
import io.logboom.record.RecordSink;
import java.util.List;

/** An input's mask. Immutable. {@code parsing} says how the input's frames become the text that the rules see. */
public record Mask(List<MaskRule> rules, FrameParser.Settings parsing) {
    /** Masks records for one thread, and hands them on. */
    public RecordSink before(RecordSink next) {
        return new Masker(this, next);
    }

    /** Moves the cuts of another cutter out of matches. */
    public Cutter guard(Cutter betweenCharacters) {
        return new MatchGuard(this, betweenCharacters);
    }
}
