package io.logboom.spool;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;

/** All that a spool asks of a file system, so that a test can give it one that loses and tears writes. */
interface Folder {
    /** An open file. */
    interface Handle extends Closeable {
        long size() throws IOException;

        /** Fills the buffer, or reads up to the end of the file. */
        void read(ByteBuffer into, long offset) throws IOException;

        void write(ByteBuffer bytes, long offset) throws IOException;

        void sync() throws IOException;
    }

    /** The size of each file, by name. */
    Map<String, Long> sizes() throws IOException;

    Handle openToRead(String name) throws IOException;

    /** Creates the file if there is none. */
    Handle openToWrite(String name) throws IOException;

    /** Does nothing if there is no such file. */
    void delete(String name) throws IOException;

    /** Makes the files' names durable. */
    void sync() throws IOException;
}
