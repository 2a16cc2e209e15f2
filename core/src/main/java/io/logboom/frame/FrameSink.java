package io.logboom.frame;

import io.logboom.record.Failure;

/** Takes frames, which are valid until the call returns. They may be empty. */
public interface FrameSink {
    void frame(byte[] bytes, int start, int end);

    /** A frame that ends in a kept delimiter. */
    default void frame(byte[] bytes, int start, int end, int delimiterBytes) {
        frame(bytes, start, end);
    }

    /** A part of a failed frame. The parts of one frame come in a row, and only the first has a header. */
    void piece(byte[] bytes, int start, int end, Failure failure, boolean last);
}
