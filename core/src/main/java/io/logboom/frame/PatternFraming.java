package io.logboom.frame;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.pattern.BytePattern;
import java.time.Duration;

/** Framing by a pattern. Immutable. */
public final class PatternFraming implements Framer.Factory {
    /** What a match is to the frames. */
    public enum Role {
        /** It lies between two frames. */
        DELIMITER,
        /** It lies between two frames, and stays at the end of the first. */
        KEPT_DELIMITER,
        /** It starts a frame. */
        START,
        /** It ends a frame. */
        END
    }

    private final BytePattern pattern;
    private final Role role;
    private final long maxAgeNanos;
    /** Empty unless the pattern is a fixed text that the scanner can look for. */
    private final byte[] literal;

    private final boolean lineBreaks;

    public PatternFraming(BytePattern pattern, Role role, Duration maxAge) {
        this.pattern = pattern;
        this.role = role;
        this.maxAgeNanos = maxAge.toNanos();
        String text = pattern.literal();
        this.literal = (text == null || text.isEmpty() || text.charAt(0) > 127 ? "" : text).getBytes(UTF_8);
        this.lineBreaks = pattern.isRunOfLineBreaks();
    }

    public Role role() {
        return role;
    }

    @Override
    public Framer create(Pieces out) {
        return new PatternFramer(out, search(), role, maxAgeNanos);
    }

    private Search search() {
        if (literal.length > 0) {
            return new LiteralSearch(literal);
        }
        if (lineBreaks) {
            return new LineBreakSearch(role == Role.DELIMITER);
        }
        return new RegexSearch(pattern, role == Role.DELIMITER || role == Role.KEPT_DELIMITER);
    }
}
