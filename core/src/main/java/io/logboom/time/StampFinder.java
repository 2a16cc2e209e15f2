package io.logboom.time;

import static io.logboom.time.StampReader.NONE;

import io.logboom.bytes.Scan;
import io.logboom.pattern.ByteMatcher;
import io.logboom.pattern.BytePattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the first time stamp in a line: a date with a time. Reused by one thread. */
public final class StampFinder {
    /**
     * Where and how to look. Immutable.
     *
     * @param prefix what must come before the stamp; a format must then match right after it
     * @param format null for any of the usual shapes
     * @param lookahead how many characters to read, counted from the end of the prefix
     * @param zone for stamps that name none, in place of the sender's
     */
    public record Settings(
            @Nullable BytePattern prefix,
            @Nullable TimeFormat format,
            int lookahead,
            @Nullable Zone zone) {
        public static final Settings DEFAULT = new Settings(null, null, 128, null);
    }

    /** The shapes that syslog headers do not have. A fraction, AM or PM, and a zone may follow each. */
    private static final TimeFormat[] OTHER_SHAPES = Stream.of(
                    "%d/%b/%Y:%T",
                    "%d/%b/%Y %T",
                    "%d-%b-%Y %T",
                    "%d %b %Y %T",
                    "%b %d, %Y %T",
                    "%m/%d/%y %T",
                    "%F, %T",
                    "%FT%R",
                    "%F %R",
                    "%m/%d/%Y %R")
            .map(TimeFormat::compile)
            .toArray(TimeFormat[]::new);
    /** The most bytes from the start of a stamp to the colon after its hour. */
    private static final int MAX_DATE_BYTES = 24;

    private static final int HALF_DAY = 12 * 3600;

    private final StampReader reader = new StampReader();
    private final Settings settings;
    private final @Nullable ByteMatcher prefix;

    public StampFinder(Settings settings) {
        this.settings = settings;
        BytePattern before = settings.prefix();
        this.prefix = before == null || before.isTextStart() ? null : before.matcher();
    }

    /** Sets {@code into} and returns true, or leaves it alone. */
    public boolean find(byte[] text, int start, int end, Zone sendersZone, Moment received, Moment into) {
        int from = start;
        if (prefix != null) {
            prefix.reset(text, start, end);
            if (!prefix.find()) {
                return false;
            }
            from = prefix.end(0);
        }
        Zone zone = settings.zone() == null ? sendersZone : settings.zone();
        int limit = afterCharacters(text, from, end, settings.lookahead());
        TimeFormat format = settings.format();
        if (format == null) {
            return findUsual(text, from, limit, end, zone, received, into);
        }
        for (int at = from; at < limit; at++) {
            if (text[at] != ' ' && text[at] != '\t' && startsWord(text, from, at)) {
                if (reader.formatted(format, text, at, limit) != NONE && reader.resolve(zone, received, into)) {
                    return true;
                }
                if (settings.prefix() != null) {
                    break;
                }
            }
        }
        return false;
    }

    private static int afterCharacters(byte[] text, int start, int end, int count) {
        if (end - start <= count) {
            return end;
        }
        int at = Scan.indexOfNonAscii(text, start, start + count);
        for (int left = start + count - at; left > 0 && at < end; left--) {
            do {
                at++;
            } while (at < end && (text[at] & 0xC0) == 0x80);
        }
        return at;
    }

    /** Dates are tried only before what looks like a time of day, so most lines cost one scan for colons. */
    private boolean findUsual(byte[] text, int start, int limit, int end, Zone zone, Moment received, Moment into) {
        // Only a lookahead that was chosen may cut off a stamp's fraction or zone.
        int readTo = settings.lookahead() == Settings.DEFAULT.lookahead() ? end : limit;
        int at = start;
        for (int colon = Scan.indexOf(text, start, limit, ':');
                colon < limit - 2;
                colon = Scan.indexOf(text, colon + 1, limit, ':')) {
            if (!isTimeAfterDate(text, start, colon)) {
                continue;
            }
            for (at = Math.max(at, colon - MAX_DATE_BYTES); at < colon; at++) {
                if (startsWord(text, start, at)
                        && read(text, at, readTo, at == start)
                        && reader.resolve(zone, received, into)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isTimeAfterDate(byte[] text, int start, int colon) {
        if (colon - start < 8
                || !Scan.isDigit(text[colon - 1])
                || !Scan.isDigit(text[colon + 1])
                || !Scan.isDigit(text[colon + 2])) {
            return false;
        }
        int gap = Scan.isDigit(text[colon - 2]) ? colon - 3 : colon - 2;
        return switch (text[gap]) {
            case ' ' -> Scan.isDigit(text[gap - 1]) || Scan.isDigit(text[gap - 2]);
            case 'T', 't', '-', ':' -> Scan.isDigit(text[gap - 1]) && Scan.isDigit(text[gap - 2]);
            default -> false;
        };
    }

    private static boolean startsWord(byte[] text, int start, int at) {
        if (at == start) {
            return true;
        }
        return Scan.isDigit(text[at]) ? !Scan.isDigit(text[at - 1]) : !isLetter(text[at]) || !isLetter(text[at - 1]);
    }

    private static boolean isLetter(byte value) {
        return (value | 0x20) >= 'a' && (value | 0x20) <= 'z';
    }

    /** A number before a month's name is taken as the year only at the line's start: elsewhere it may be any id. */
    private boolean read(byte[] text, int start, int end, boolean first) {
        boolean digit = Scan.isDigit(text[start]);
        if (!digit && !isLetter(text[start])) {
            return false;
        }
        boolean found = (digit && (reader.iso(text, start, end) != NONE || reader.numeric(text, start, end) != NONE))
                || ((!digit || (first && text[start] == '2')) && reader.bsd(text, start, end) != NONE);
        for (int i = 0; !found && i < OTHER_SHAPES.length; i++) {
            found = reader.formatted(OTHER_SHAPES[i], text, start, end) != NONE
                    && reader.parts.year >= 1900
                    && !Scan.isDigit(reader.peek(0));
            if (found) {
                reader.fraction();
                reader.zone();
            }
        }
        if (found) {
            takeHalfOfDay();
        }
        return found;
    }

    private void takeHalfOfDay() {
        int half = reader.peek(1);
        if (reader.peek(2) == 'M'
                && (half == 'A' || half == 'P')
                && reader.peek(0) == ' '
                && !Character.isLetterOrDigit(reader.peek(3))) {
            StampParts parts = reader.parts;
            if (parts.secondOfDay < HALF_DAY + 3600) {
                parts.secondOfDay = parts.secondOfDay % HALF_DAY + (half == 'P' ? HALF_DAY : 0);
            }
            reader.at += 3;
            reader.zone();
        }
    }
}
