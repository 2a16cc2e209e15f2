package io.logboom.frame;

/** Finds the matches that cut one stream. Its answers do not depend on where reads cut that stream. */
abstract class Search {
    /** The most bytes that a match spans, unless it is a literal. */
    static final int MAX_SPAN = 1024;

    // The last match, or its capture group.
    int matchStart;
    int matchEnd;
    /** Where the next search starts. Without a match: no match starts before this, whatever bytes follow. */
    int resume;

    /**
     * Finds the first match from {@code from} on that more bytes cannot change.
     *
     * @param start the first byte that may be read
     * @param settle whether to take a match even if more bytes could change it
     */
    abstract boolean find(byte[] bytes, int start, int from, int end, boolean settle);

    /** Begins a series of finds in the same bytes. {@code previous} is the byte before them, or -1. */
    void begin(int previous) {}

    /** How many new bytes make a search worth its cost. */
    int worthSearchingBytes() {
        return 1;
    }

    /** Whether two matches in a row are one delimiter that a read has cut. */
    boolean joinsNeighbours() {
        return false;
    }

    final boolean found(int start, int end) {
        matchStart = start;
        matchEnd = end;
        resume = end;
        return true;
    }

    final boolean nothingBefore(int place) {
        resume = place;
        return false;
    }
}
