package io.logboom.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A folder that is deleted on close. */
public record Scratch(Path folder) implements AutoCloseable {
    public static final String MEMORY = "/dev/shm";

    public static Scratch in(Path parent) throws IOException {
        return new Scratch(Files.createTempDirectory(parent, "logboom-bench"));
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
