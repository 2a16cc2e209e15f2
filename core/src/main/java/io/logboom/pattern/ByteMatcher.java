package io.logboom.pattern;

import static java.util.Objects.requireNonNull;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Utf8;
import org.jspecify.annotations.Nullable;
import org.safere.Utf8Input;
import org.safere.Utf8Matcher;

/**
 * Searches bytes for one pattern. A byte that is not valid UTF-8 counts as one character, which only a dot or a negated
 * class matches.
 *
 * <p>Threads: confined to one.
 */
public final class ByteMatcher {
    private static final byte SUBSTITUTE = 0x1A;

    private final BytePattern pattern;
    private final Bytes repaired = new Bytes();
    /** What the engine sees: the caller's array, or a valid copy of the same length. */
    private byte[] text = {};
    /** Added to a place in {@link #text}, gives the place in the caller's array. */
    private int shift;

    private int textStart;
    private int textEnd;
    private int next;

    private @Nullable Utf8Matcher match;
    private int searchStart;
    private int matchStart;
    private int matchEnd;
    /** The engine's number of the lookahead at which the match was cut back. */
    private int cutAtGroup;

    ByteMatcher(BytePattern pattern) {
        this.pattern = pattern;
    }

    /** Whether the pattern matches anywhere. Ends any search begun by {@link #reset}. */
    public boolean test(byte[] bytes, int start, int end) {
        int answer = pattern.table == null ? AsciiTable.ASK_ENGINE : pattern.table.test(bytes, start, end);
        if (answer != AsciiTable.ASK_ENGINE) {
            return answer == AsciiTable.YES;
        }
        reset(bytes, start, end);
        return pattern.engine.find(Utf8Input.trusted(text, textStart, textEnd - textStart));
    }

    /** Begins a search. The bytes must not change while it lasts. */
    public void reset(byte[] bytes, int start, int end) {
        text = bytes;
        shift = 0;
        if (Utf8.indexOfInvalid(bytes, start, end) < end) {
            repair(bytes, start, end);
        }
        textStart = start - shift;
        textEnd = end - shift;
        next = textStart;
        match = null;
    }

    private void repair(byte[] bytes, int start, int end) {
        repaired.clear();
        repaired.append(bytes, start, end);
        text = repaired.array();
        shift = start;
        int length = end - start;
        for (int at = Utf8.indexOfInvalid(text, 0, length); at < length; at = Utf8.indexOfInvalid(text, at, length)) {
            text[at] = SUBSTITUTE;
        }
    }

    /** Finds the first match that starts at or after a place in the array. Anchors see what lies before it. */
    public boolean find(int from) {
        next = from - shift;
        return find();
    }

    /** Finds the next match. */
    public boolean find() {
        match = null;
        int from = borderFrom(next);
        if (from > textEnd) {
            return false;
        }
        boolean afterOne = pattern.looksBack && from > textStart;
        searchStart = afterOne ? Utf8.borderAtOrBefore(text, textStart, from - 1) : from;
        Utf8Matcher search = (afterOne ? pattern.engineAfterOne : pattern.engine)
                .matcher(Utf8Input.trusted(text, searchStart, textEnd - searchStart));
        if (!search.find()) {
            next = textEnd + 1;
            return false;
        }
        match = search;
        matchStart = afterOne ? borderFrom(searchStart + search.start() + 1) : searchStart + search.start();
        cutBack(search);
        next = matchEnd == matchStart ? matchEnd + 1 : matchEnd;
        return true;
    }

    private void cutBack(Utf8Matcher search) {
        matchEnd = searchStart + search.end();
        cutAtGroup = Integer.MAX_VALUE;
        for (int hidden : pattern.hiddenGroups) {
            if (search.start(hidden) >= 0) {
                matchEnd = searchStart + search.start(hidden);
                cutAtGroup = hidden;
                return;
            }
        }
    }

    private int borderFrom(int place) {
        int at = place;
        while (at < textEnd && (text[at] & 0xC0) == 0x80) {
            at++;
        }
        return at;
    }

    /** Where a group of the last match starts in the array, or -1 if it took no part. Group 0 is the whole match. */
    public int start(int group) {
        if (group == 0) {
            return matchStart + shift;
        }
        int start = requireNonNull(match).start(pattern.engineGroups[group]);
        return start < 0 ? -1 : searchStart + start + shift;
    }

    /** Where the last match ends, counting its lookahead. */
    public int reach() {
        return searchStart + requireNonNull(match).end() + shift;
    }

    public int end(int group) {
        if (group == 0) {
            return matchEnd + shift;
        }
        int engineGroup = pattern.engineGroups[group];
        int end = requireNonNull(match).end(engineGroup);
        if (end < 0) {
            return -1;
        }
        return (engineGroup < cutAtGroup ? Math.min(searchStart + end, matchEnd) : searchStart + end) + shift;
    }
}
