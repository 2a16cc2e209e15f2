package io.logboom.testbed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What has been written. */
public final class Disk {
    private Disk() {}

    /** The names and bytes of all files below a folder, with a character for each byte. */
    public static String textBelow(Path folder) throws IOException {
        StringBuilder text = new StringBuilder();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                text.append(folder.relativize(file)).append('\n').append(Files.readString(file, ISO_8859_1));
            }
        }
        return text.toString();
    }
}
