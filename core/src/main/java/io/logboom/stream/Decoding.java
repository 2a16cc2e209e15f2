package io.logboom.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.frame.AutoFramer;
import io.logboom.frame.Cutter;
import io.logboom.frame.Framer;
import io.logboom.group.Grouping;
import io.logboom.parse.FrameParser;
import io.logboom.parse.Transcoder;
import org.jspecify.annotations.Nullable;

/**
 * How an input turns bytes into records. Immutable, and shared by its threads.
 *
 * @param truncate the bytes of a frame past which the rest is split off as a failed record
 * @param grouping null where each frame is a record
 */
public record Decoding(
        Framer.Factory framing,
        int maxFrame,
        int truncate,
        Cutter cutter,
        FrameParser.Settings parsing,
        @Nullable Grouping grouping) {
    public static final int DEFAULT_MAX_RECORD = 256 * 1024;
    public static final int NEVER_TRUNCATE = Integer.MAX_VALUE;

    /** Syslog in UTF-8, framed as it comes. */
    public static Decoding defaults() {
        return new Decoding(
                AutoFramer::new,
                DEFAULT_MAX_RECORD,
                NEVER_TRUNCATE,
                Transcoder.cutterFor(UTF_8),
                new FrameParser.Settings(true, UTF_8, false),
                null);
    }

    /** The size of the largest record, be it a frame or a group. */
    public int maxRecord() {
        return grouping == null ? maxFrame : Math.max(maxFrame, grouping.maxSize());
    }

    public Decoding withCutter(Cutter other) {
        return new Decoding(framing, maxFrame, truncate, other, parsing, grouping);
    }
}
