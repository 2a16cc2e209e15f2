package io.logboom.frame;

import org.jspecify.annotations.Nullable;

/**
 * Cuts one stream into frames.
 *
 * <p>Every method gets the bytes that earlier calls left unconsumed, though perhaps at another place in another array.
 * <p>Invariant: the frames do not depend on where reads cut the stream, and no byte is scanned twice.
 */
public interface Framer {
    /** Makes the framer of one stream. */
    @FunctionalInterface
    interface Factory {
        Framer create(Pieces out);
    }

    /** Sends the complete frames, and returns where the unconsumed bytes start. */
    int cut(byte[] bytes, int start, int end);

    /** Time has passed: sends what has waited long enough, and returns where the unconsumed bytes start. */
    default int tick(byte[] bytes, int start, int end, long lastReadNanos, long nowNanos) {
        return start;
    }

    /** Memory is short: sends what it can of the open frame, and returns where the unconsumed bytes start. */
    int letGo(byte[] bytes, int start, int end);

    /** The stream has ended: sends what is left. */
    void finish(byte[] bytes, int start, int end);

    /** Why the stream cannot be framed any further and must be closed, or null. */
    default @Nullable String error() {
        return null;
    }
}
