package io.logboom.bench.fuzz;

import java.io.IOException;

/** What Jazzer calls. */
public final class Entry {
    static final String PROPERTY = "logboom.fuzz";

    private static final Target TARGET = Target.valueOf(System.getProperty(PROPERTY));

    private Entry() {}

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        TARGET.check.run(bytes);
    }
}
