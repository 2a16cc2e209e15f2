package io.logboom.bench.race;

import io.logboom.testbed.Child;
import java.io.IOException;

/** A receiver that is listening. */
interface Receiver extends AutoCloseable {
    Child process();

    /** Before each pass, for a process that serves several contenders. */
    default void resume() throws IOException {}

    @Override
    default void close() throws IOException {
        process().close();
    }
}
