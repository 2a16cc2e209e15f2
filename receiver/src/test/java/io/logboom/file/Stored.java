package io.logboom.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What an output has under a folder, in the order in which each path's files were written. */
public final class Stored {
    private Stored() {}

    public static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            // The live file holds the newest lines.
            return files.filter(Files::isRegularFile)
                    .sorted(Comparator.comparing(file -> file.toString().replaceFirst("\\.log$", ".log~")))
                    .toList();
        } catch (UncheckedIOException e) {
            return files(folder); // One was renamed under us.
        }
    }

    public static List<String> names(Path folder) throws IOException {
        return files(folder).stream()
                .map(file -> folder.relativize(file).toString())
                .toList();
    }

    public static List<String> lines(Path folder) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path file : files(folder)) {
            try (InputStream in = Archives.open(file)) {
                new String(in.readAllBytes(), UTF_8).lines().forEach(lines::add);
            }
        }
        return lines;
    }
}
