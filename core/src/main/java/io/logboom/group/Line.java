package io.logboom.group;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.bytes.Scan;
import io.logboom.bytes.Utf8;
import io.logboom.pattern.ByteMatcher;
import io.logboom.record.Field;
import io.logboom.record.RecordView;
import io.logboom.record.Value;

/** A window on the line that is being grouped. Reused by one thread, and valid as long as its record is. */
public final class Line {
    private static final String ESCAPED_TAB = "#011";

    RecordView record;

    // The frame as it was sent, which is what a group keeps. It ends after any kept delimiter.
    byte[] frame = {};
    int frameStart;
    int bodyStart;
    int frameEnd;
    int delimiterBytes;

    // The decoded message without a kept delimiter, which is what a rule sees.
    byte[] text = {};
    int start;
    int end;

    /** Whether lines before it still wait on a {@link Rule#MAYBE}. */
    boolean followsDoubt;

    /** Where the text starts after its indentation. Set by {@link #trim}. */
    int first;

    Line(RecordView record) {
        this.record = record;
    }

    void pointAt(RecordView parsed, int headerBytes, int keptDelimiterBytes) {
        Value raw = parsed.get(Field.RAW);
        Value message = parsed.get(Field.MESSAGE);
        record = parsed;
        frame = raw.bytes();
        frameStart = raw.start();
        bodyStart = frameStart + headerBytes;
        frameEnd = raw.end() + keptDelimiterBytes;
        delimiterBytes = keptDelimiterBytes;
        text = message.bytes();
        start = message.start();
        end = message.end();
    }

    public boolean matches(ByteMatcher pattern) {
        return pattern.test(text, start, end);
    }

    boolean hasPriority() {
        return record.get(Field.FACILITY).isPresent();
    }

    boolean hasHeader() {
        return bodyStart > frameStart && bodyStart > afterByteOrderMark();
    }

    int afterByteOrderMark() {
        return Utf8.skipByteOrderMark(frame, frameStart, frameEnd);
    }

    /** Leaves out the white space at both ends, for the methods below. */
    void trim() {
        while (end > start && text[end - 1] >= 0 && text[end - 1] <= ' ') {
            end--;
        }
        first = start;
        while (first < end) {
            if (text[first] == ' ' || text[first] == '\t') {
                first++;
            } else if (text[first] == '#' && has(first, ESCAPED_TAB)) {
                first += ESCAPED_TAB.length();
            } else {
                break;
            }
        }
    }

    boolean isBlank() {
        return first == end;
    }

    boolean isIndented() {
        return first > start;
    }

    /** Whether these words follow the indentation of a line that is not blank. */
    boolean opensWith(String ascii) {
        return text[first] == ascii.charAt(0) && has(first, ascii);
    }

    boolean has(int place, String ascii) {
        return place >= start && Scan.startsWith(text, place, end, ascii);
    }

    /** The byte at a place, or -1 outside the line. */
    int at(int place) {
        return place >= start && place < end ? text[place] & 0xFF : -1;
    }

    int indexOf(int from, char ascii) {
        return Scan.indexOf(text, from, end, ascii);
    }

    int skipDigits(int from) {
        return Scan.skipDigits(text, from, end);
    }

    /** Where the identifier at a place ends; that place if there is none. */
    int skipIdentifier(int from) {
        int at = from;
        while (at < end && (isLetter(text[at]) || (at > from && Scan.isDigit(text[at])))) {
            at++;
        }
        return at;
    }

    private static boolean isLetter(byte value) {
        return value < 0 || ((value | 0x20) >= 'a' && (value | 0x20) <= 'z') || value == '_' || value == '$';
    }

    /** Whether a place is the line's end, or a colon that ends a word. */
    boolean endsName(int place) {
        return place == end || (at(place) == ':' && at(place + 1) <= ' ');
    }

    /** The message. Allocates. */
    @Override
    public String toString() {
        return new String(text, start, end - start, UTF_8);
    }
}
