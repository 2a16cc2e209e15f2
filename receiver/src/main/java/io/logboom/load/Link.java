package io.logboom.load;

import io.logboom.bytes.Bytes;
import java.io.Closeable;
import java.io.IOException;

/** One connection of the generator. It tallies each record once it is taken. Confined to one thread. */
interface Link extends Closeable {
    /** The record is valid until this returns. {@code dueNanos} is when it should have left. */
    void send(Bytes record, long dueNanos) throws IOException;

    void flush() throws IOException;

    /** Returns once the receiver has all that was sent, as far as the protocol can tell. */
    void finish() throws IOException;
}
