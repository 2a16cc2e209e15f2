package io.logboom.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.frame.AutoFramer;
import io.logboom.frame.Cutter;
import io.logboom.frame.Framer;
import io.logboom.parse.FrameParser;
import io.logboom.parse.Transcoder;

/** How an input turns bytes into records. Immutable, and shared by its threads. */
public record Decoding(Framer.Factory framing, int maxRecord, Cutter cutter, FrameParser.Settings parsing) {
    public static final int DEFAULT_MAX_RECORD = 256 * 1024;

    /** Syslog in UTF-8, framed as it comes. */
    public static Decoding defaults() {
        return new Decoding(
                AutoFramer::new,
                DEFAULT_MAX_RECORD,
                Transcoder.cutterFor(UTF_8),
                new FrameParser.Settings(true, UTF_8, false));
    }

    public Decoding withCutter(Cutter other) {
        return new Decoding(framing, maxRecord, other, parsing);
    }
}
