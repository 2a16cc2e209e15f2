package io.logboom.replay;

import io.logboom.file.Archives;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** Reads a dead-letter file as lines of bytes, so that those that stay are kept exactly. */
final class Lines {
    @FunctionalInterface
    interface Visitor {
        /** The line has its line feed, unless it is the last and has none. */
        void visit(byte[] line) throws IOException;
    }

    private Lines() {}

    static void read(Path file, Visitor visitor) throws IOException {
        try (InputStream in = Archives.open(file)) {
            byte[] block = new byte[64 * 1024];
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            for (int count = in.read(block); count >= 0; count = in.read(block)) {
                int start = 0;
                for (int at = 0; at < count; at++) {
                    if (block[at] == '\n') {
                        line.write(block, start, at + 1 - start);
                        visitor.visit(line.toByteArray());
                        line.reset();
                        start = at + 1;
                    }
                }
                line.write(block, start, count - start);
            }
            if (line.size() > 0) {
                visitor.visit(line.toByteArray());
            }
        }
    }
}
