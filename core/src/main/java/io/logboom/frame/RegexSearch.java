package io.logboom.frame;

import io.logboom.bytes.Utf8;
import io.logboom.pattern.ByteMatcher;
import io.logboom.pattern.BytePattern;
import java.util.Arrays;

/**
 * Finds the first place where a pattern matches within {@link #MAX_SPAN} bytes.
 *
 * <p>The engine cannot say whether more bytes would change a match, so one counts once that span has followed its start.
 * The engine sees a slab at a time, which bounds what any one search costs.
 */
final class RegexSearch extends Search {
    /** An anchor at the end of a match looks at one more character. */
    private static final int WINDOW = MAX_SPAN + 4;

    private static final int SLAB = 8 * MAX_SPAN;

    private final BytePattern pattern;
    private final ByteMatcher matcher;
    private final int groups;
    private int previous;
    /** Where the bytes that the matcher sees end; -1 if it must be shown them anew. */
    private int viewEnd;
    /** Added to a place of the matcher's, gives the place in the stream's array. */
    private int shift;

    /** With {@code byGroup}, the first capture group that takes part stands for the match. */
    RegexSearch(BytePattern pattern, boolean byGroup) {
        this.pattern = pattern;
        this.matcher = pattern.matcher();
        this.groups = byGroup ? pattern.groupCount() : 0;
    }

    @Override
    void begin(int previousByte) {
        previous = previousByte;
        viewEnd = -1;
    }

    /** Each search reads the last window again. */
    @Override
    int worthSearchingBytes() {
        return MAX_SPAN / 4;
    }

    @Override
    boolean find(byte[] bytes, int start, int from, int end, boolean settle) {
        int at = from;
        while (true) {
            if (viewEnd < Math.min(end, at + 2 * WINDOW)) {
                view(bytes, start, at, Math.min(end, at + SLAB));
            }
            int first = matcher.find(at - shift) ? matcher.start(0) + shift : Integer.MAX_VALUE;
            int decided = viewEnd - WINDOW;
            if (first > decided && !(settle && viewEnd == end && first < end)) {
                at = Math.max(at, Utf8.borderAtOrBefore(bytes, start, Math.max(start, decided + 1)));
                if (viewEnd == end) {
                    return nothingBefore(at);
                }
                viewEnd = -1;
            } else if (reach() - first <= MAX_SPAN || matchesInWindow(bytes, start, first, end)) {
                return takeMatch(bytes, first, end);
            } else {
                at = afterLongMatch(bytes, start, first, end);
            }
        }
    }

    private int reach() {
        return matcher.reach() + shift;
    }

    /** The engine's match is too long: looks for a shorter one at the same place. */
    private boolean matchesInWindow(byte[] bytes, int start, int first, int end) {
        // Anchors would take the window's end for the text's, so they get room, and a match may not use it.
        int windowEnd = Math.min(end, first + (pattern.looksAhead() ? WINDOW : MAX_SPAN));
        return findsBefore(bytes, start, first, Utf8.borderAtOrBefore(bytes, first, windowEnd))
                && matcher.start(0) + shift == first
                && reach() - first <= MAX_SPAN;
    }

    /** Passes as many places as can be ruled out at once, so that a long run is not tried at each of its bytes. */
    private int afterLongMatch(byte[] bytes, int start, int first, int end) {
        int skip = MAX_SPAN;
        if (findsBefore(bytes, start, first, Math.min(end, first + WINDOW))) {
            skip = 0;
        }
        while (skip > 0 && (first + skip + WINDOW > end || findsBefore(bytes, start, first, first + skip + WINDOW))) {
            skip /= 4;
        }
        return nextCharacter(bytes, Utf8.borderAtOrBefore(bytes, first, first + skip), end);
    }

    private boolean findsBefore(byte[] bytes, int start, int from, int limit) {
        view(bytes, start, from, limit);
        viewEnd = -1;
        return matcher.find(from - shift);
    }

    /** Shows the matcher the bytes, and for its anchors the one before them. */
    private void view(byte[] bytes, int start, int from, int limit) {
        viewEnd = limit;
        shift = 0;
        if (from > start || previous < 0) {
            matcher.reset(bytes, Math.max(start, from - 1), limit);
            return;
        }
        byte[] copy = Arrays.copyOf(new byte[] {(byte) previous}, 1 + limit - from);
        System.arraycopy(bytes, from, copy, 1, limit - from);
        shift = from - 1;
        matcher.reset(copy, 0, copy.length);
    }

    private boolean takeMatch(byte[] bytes, int first, int end) {
        int group = 0;
        for (int candidate = groups; candidate > 0; candidate--) {
            group = matcher.start(candidate) < 0 ? group : candidate;
        }
        found(matcher.start(group) + shift, matcher.end(group) + shift);
        if (resume == first) {
            resume = nextCharacter(bytes, first, end);
        }
        return true;
    }

    private static int nextCharacter(byte[] bytes, int at, int end) {
        return at + (bytes[at] >= 0 ? 1 : Math.abs(Utf8.characterLength(bytes, at, end)));
    }
}
