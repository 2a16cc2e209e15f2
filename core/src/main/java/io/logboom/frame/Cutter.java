package io.logboom.frame;

/** Chooses where an overlong record is cut. */
public interface Cutter {
    /** A place after {@code start} and at most {@code limit}; the record's bytes are known up to {@code end}. */
    int place(byte[] bytes, int start, int limit, int end);

    /** How many bytes past the limit it needs to see, where the record has them. */
    default int lookahead() {
        return 0;
    }
}
