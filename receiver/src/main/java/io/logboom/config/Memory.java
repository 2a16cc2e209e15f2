package io.logboom.config;

/** The {@code memory} setting, and how it is shared out. The shares add up to the whole. */
public record Memory(long bytes) {
    /** A quarter: the starts of frames, and open groups. */
    public long unfinished() {
        return bytes / 4;
    }

    /** A quarter: open packets. */
    public long packets() {
        return bytes / 4;
    }

    /** A quarter, shared equally: each output's ring. */
    public long ring(int outputs) {
        return bytes / 4 / outputs;
    }

    /** A quarter, shared equally: what each output holds once it has taken records from its ring. */
    public long batches(int outputs) {
        return bytes / 4 / outputs;
    }
}
