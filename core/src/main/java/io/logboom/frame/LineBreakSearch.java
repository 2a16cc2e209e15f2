package io.logboom.frame;

import io.logboom.bytes.Scan;

/** Finds {@code [\r\n]+}. */
final class LineBreakSearch extends Search {
    /** A run that is dropped cuts at its first byte, so its frame need not wait for the run's end. */
    private final boolean dropped;

    LineBreakSearch(boolean dropped) {
        this.dropped = dropped;
    }

    @Override
    boolean find(byte[] bytes, int start, int from, int end, boolean settle) {
        int first = Scan.indexOfEither(bytes, from, end, '\n', '\r');
        int after = first;
        while (after < end && after - first < MAX_SPAN && (bytes[after] == '\n' || bytes[after] == '\r')) {
            after++;
        }
        boolean isFinal = first < end && (dropped || settle || after < end);
        return isFinal ? found(first, after) : nothingBefore(first);
    }

    @Override
    boolean joinsNeighbours() {
        return dropped;
    }
}
