package io.logboom.spool;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps an output and a replay from having one spool open together. The data folder's lock keeps other processes out. */
record Claim(Path folder) implements AutoCloseable {
    private static final Set<Path> CLAIMED = ConcurrentHashMap.newKeySet();

    static Claim of(Path folder) throws IOException {
        if (!CLAIMED.add(folder)) {
            throw new IOException("the spool %s is in use by an output or a replay".formatted(folder));
        }
        return new Claim(folder);
    }

    @Override
    public void close() {
        CLAIMED.remove(folder);
    }
}
