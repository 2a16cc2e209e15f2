package io.logboom.bench.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;

/** What Jazzer calls. */
public final class Entry {
    static final String PROPERTY = "logboom.fuzz";

    private static final Target TARGET = Target.valueOf(System.getProperty(PROPERTY));

    private Entry() {}

    /** Instrumenting the classes takes long, and would count as the first input's time. */
    public static void fuzzerInitialize() throws IOException {
        for (String seed : TARGET.seeds) {
            fuzzerTestOneInput(seed.getBytes(UTF_8));
        }
    }

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        TARGET.check.run(bytes);
    }
}
